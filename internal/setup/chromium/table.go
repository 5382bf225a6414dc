package chromium

import (
	"cmp"
	"strings"
)

// The paths follow https://chromium.googlesource.com/chromium/src/+/HEAD/docs/user_data_dir.md and
// https://developer.chrome.com/docs/extensions/develop/concepts/native-messaging#native-messaging-host-location

// chromeKey is Chrome's registry key for hosts. The other browsers on Windows fall back to it.
const chromeKey = `Software\Google\Chrome\NativeMessagingHosts`

func named(name string) Browser {
	return Browser{Name: name, Launchable: strings.HasPrefix(name, "Chrom")}
}

func onLinux(getenv func(string) string) []Browser {
	user := getenv("HOME")
	config := cmp.Or(getenv("CHROME_CONFIG_HOME"), getenv("XDG_CONFIG_HOME"), user+"/.config")
	native := func(name, data string, programs ...string) Browser {
		b := named(name)
		b.Programs, b.DataDir = programs, config+"/"+data
		b.HostDirs = []string{hostDir(b.DataDir)}
		if name == "Opera" {
			b.HostDirs = append(b.HostDirs, hostDir(config+"/google-chrome"))
		}
		return b
	}
	snap := func(name, id, data string) Browser {
		b := named(name)
		b.Sandbox, b.DataDir = Snap, user+"/snap/"+id+"/"+data
		b.Programs = []string{"/snap/bin/" + id, "/var/lib/snapd/snap/bin/" + id}
		return b
	}
	flatpak := func(name, id, data string) Browser {
		return Browser{
			Name: name, Sandbox: Flatpak, DataDir: user + "/.var/app/" + id + "/config/" + data,
			Programs: []string{"/var/lib/flatpak/exports/bin/" + id, user + "/.local/share/flatpak/exports/bin/" + id},
		}
	}
	return []Browser{
		native("Chromium", "chromium", "chromium", "chromium-browser", "/usr/bin/chromium", "/usr/bin/chromium-browser"),
		native("Chrome", "google-chrome", "google-chrome-stable", "google-chrome", "/opt/google/chrome/chrome"),
		native("Chrome Beta", "google-chrome-beta", "google-chrome-beta", "/opt/google/chrome-beta/chrome"),
		native("Chrome Dev", "google-chrome-unstable", "google-chrome-unstable", "/opt/google/chrome-unstable/chrome"),
		native("Chrome Canary", "google-chrome-canary", "google-chrome-canary", "/opt/google/chrome-canary/chrome"),
		native("Chrome for Testing", "google-chrome-for-testing"),
		native("Edge", "microsoft-edge", "microsoft-edge-stable", "microsoft-edge"),
		native("Edge Beta", "microsoft-edge-beta", "microsoft-edge-beta"),
		native("Edge Dev", "microsoft-edge-dev", "microsoft-edge-dev"),
		native("Brave", "BraveSoftware/Brave-Browser", "brave-browser", "brave"),
		native("Vivaldi", "vivaldi", "vivaldi-stable", "vivaldi"),
		native("Opera", "opera", "opera"),
		snap("Chromium", "chromium", "common/chromium"),
		snap("Brave", "brave", "current/.config/BraveSoftware/Brave-Browser"),
		snap("Vivaldi", "vivaldi", "current/.config/vivaldi"),
		snap("Opera", "opera", "current/.config/opera"),
		flatpak("Chromium", "org.chromium.Chromium", "chromium"),
		flatpak("Chrome", "com.google.Chrome", "google-chrome"),
		flatpak("Edge", "com.microsoft.Edge", "microsoft-edge"),
		flatpak("Brave", "com.brave.Browser", "BraveSoftware/Brave-Browser"),
		flatpak("Vivaldi", "com.vivaldi.Vivaldi", "vivaldi"),
		flatpak("Opera", "com.opera.Opera", "opera"),
	}
}

func onMacOS(getenv func(string) string) []Browser {
	user := getenv("HOME")
	support := user + "/Library/Application Support/"
	app := func(name, bundle, data string) Browser {
		b := named(name)
		program := "/Applications/" + bundle + ".app/Contents/MacOS/" + bundle
		b.Programs, b.DataDir = []string{program, user + program}, support+data
		b.HostDirs = []string{hostDir(b.DataDir)}
		if name == "Brave" || name == "Opera" {
			b.HostDirs = append(b.HostDirs, hostDir(support+"Google/Chrome"))
		}
		return b
	}
	return []Browser{
		app("Chrome", "Google Chrome", "Google/Chrome"),
		app("Chromium", "Chromium", "Chromium"),
		app("Chrome Beta", "Google Chrome Beta", "Google/Chrome Beta"),
		app("Chrome Dev", "Google Chrome Dev", "Google/Chrome Dev"),
		app("Chrome Canary", "Google Chrome Canary", "Google/Chrome Canary"),
		app("Chrome for Testing", "Google Chrome for Testing", "Google/Chrome for Testing"),
		app("Edge", "Microsoft Edge", "Microsoft Edge"),
		app("Edge Beta", "Microsoft Edge Beta", "Microsoft Edge Beta"),
		app("Edge Dev", "Microsoft Edge Dev", "Microsoft Edge Dev"),
		app("Brave", "Brave Browser", "BraveSoftware/Brave-Browser"),
		app("Vivaldi", "Vivaldi", "Vivaldi"),
		app("Opera", "Opera", "com.operasoftware.Opera"),
	}
}

func onWindows(getenv func(string) string) []Browser {
	local := cmp.Or(getenv("LOCALAPPDATA"), getenv("USERPROFILE")+`\AppData\Local`)
	roaming := cmp.Or(getenv("APPDATA"), getenv("USERPROFILE")+`\AppData\Roaming`)
	bases := []string{
		cmp.Or(getenv("ProgramFiles"), `C:\Program Files`),
		cmp.Or(getenv("ProgramFiles(x86)"), `C:\Program Files (x86)`),
		local,
	}
	app := func(name, folder, exe string, keys ...string) Browser {
		b := named(name)
		b.DataDir, b.HostKeys = local+`\`+folder+`\User Data`, keys
		for _, base := range bases {
			b.Programs = append(b.Programs, base+`\`+folder+`\Application\`+exe)
		}
		return b
	}
	key := func(vendor string) string { return `Software\` + vendor + `\NativeMessagingHosts` }
	return []Browser{
		app("Chrome", `Google\Chrome`, "chrome.exe", chromeKey),
		app("Chromium", "Chromium", "chrome.exe", key("Chromium")),
		app("Chrome Beta", `Google\Chrome Beta`, "chrome.exe", chromeKey),
		app("Chrome Dev", `Google\Chrome Dev`, "chrome.exe", chromeKey),
		app("Chrome Canary", `Google\Chrome SxS`, "chrome.exe", chromeKey),
		app("Chrome for Testing", `Google\Chrome for Testing`, "chrome.exe", key(`Google\Chrome for Testing`), chromeKey),
		app("Edge", `Microsoft\Edge`, "msedge.exe", key(`Microsoft\Edge`)),
		app("Edge Beta", `Microsoft\Edge Beta`, "msedge.exe", key(`Microsoft\Edge`)),
		app("Edge Dev", `Microsoft\Edge Dev`, "msedge.exe", key(`Microsoft\Edge`)),
		app("Brave", `BraveSoftware\Brave-Browser`, "brave.exe", key(`BraveSoftware\Brave-Browser`), chromeKey),
		app("Vivaldi", "Vivaldi", "vivaldi.exe", chromeKey),
		{
			Name: "Opera", DataDir: roaming + `\Opera Software\Opera Stable`, HostKeys: []string{chromeKey},
			Programs: []string{local + `\Programs\Opera\opera.exe`, bases[0] + `\Opera\opera.exe`},
		},
	}
}
