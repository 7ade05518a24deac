import createSpinner from "yocto-spinner";

export function startSpinner(text: string): { text: string; stop: () => unknown } {
  return createSpinner({ text, handleSignals: false }).start();
}
