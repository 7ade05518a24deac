/** Starts guestscope as its own helper process or thread. It is not part of the public interface. */
export const HELPER_FLAG = "--internal-helper";
