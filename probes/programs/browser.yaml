kind: program
id: browser
name: a browser
role: bystander
about: Browsers have features that call a model, but run no agent's loop in the box.
references:
  source: https://github.com/chromium/chromium
process:
  [
    chrome,
    chromium,
    chromium-browser,
    "google-chrome*",
    chrome_crashpad_handler,
    chrome-headless-shell,
    headless_shell,
    chromedriver,
    msedge,
    brave,
    firefox,
    firefox-esr,
    firefox-bin,
    geckodriver,
  ]
