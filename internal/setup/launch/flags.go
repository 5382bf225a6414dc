package launch

import (
	"fmt"
	"os"
	"strings"
)

// The size of a page in a launched browser, in CSS pixels.
const viewportWidth, viewportHeight = 1280, 720

// Flags start a browser on its own profile that asks nothing and calls nobody. They leave background throttling
// on, so that its hidden tabs behave like a person's.
func Flags(profileDir string) []string {
	flags := []string{
		"--user-data-dir=" + profileDir,
		"--no-first-run",
		"--no-default-browser-check",
		"--disable-search-engine-choice-screen",
		"--disable-background-networking",
		"--disable-component-update",
		"--disable-default-apps",
		"--disable-sync",
		"--disable-quic",
		// A Chrome on macOS that is killed leaves its code-sign clone, a copy of the whole application, behind.
		// The address bar's popups and the toolbar's web pages would cost a second of processor time, for nobody to see.
		"--disable-features=Translate,MediaRouter,OptimizationHints,MacAppCodeSignClone," +
			"WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton",
		"--password-store=basic",
		"--use-mock-keychain",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium does not start as root without it.
	}
	return flags
}

func privateFlags(goos, profileDir string, options Options) []string {
	const toolbars = 140
	flags := append(Flags(profileDir),
		"--remote-debugging-pipe",
		"--enable-unsafe-extension-debugging",
		// No banner or warning bar may resize a page: nobody is here to be warned.
		"--silent-debugger-extension-api",
		"--test-type",
		// A picture has the page's colours, not the display's, and can be taken of a window that is minimised.
		"--force-color-profile=srgb",
		"--enable-features=CDPScreenshotNewSurface",
		fmt.Sprintf("--window-size=%d,%d", viewportWidth, viewportHeight+toolbars),
	)
	if goos == "windows" {
		// Otherwise an elevated Chrome, or an Edge, starts itself again and loses the pipe.
		flags = append(flags, "--do-not-de-elevate", "--edge-skip-compat-layer-relaunch")
	}
	if options.Proxy != "" {
		flags = append(flags, "--proxy-server="+strings.TrimSuffix(options.Proxy, "/"))
	}
	if options.IgnoreCertificateErrors {
		flags = append(flags, "--ignore-certificate-errors")
	}
	if !options.Headed {
		flags = append(flags, "--headless", "--screen-info={1920x1080}", "--mute-audio")
	}
	return append(flags, "about:blank")
}
