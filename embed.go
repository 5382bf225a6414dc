// Package offstage carries the browser extension inside the binary, with the names that both must agree on.
package offstage

import (
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"strings"
)

const (
	// ExtensionID is what Chrome derives from the key in manifest.json.
	ExtensionID = "icbdgnhjoddkdplekaobcagnjkbebmhn"
	// ExtensionOrigin is the Origin of the extension's requests.
	ExtensionOrigin = "chrome-extension://" + ExtensionID
	// HostName names the native-messaging host. Chrome allows no hyphen in it.
	HostName = "dev.offstage.relay"
)

// StoreID is the id that the Web Store gave the extension, once there is one. scripts/package.sh sets it.
var StoreID string

// ExtensionIDs are those that this build knows its extension by.
func ExtensionIDs() []string { return strings.Fields(ExtensionID + " " + StoreID) }

//go:embed manifest.json extension/icons/*.png extension/*.html extension/*.css all:extension/dist
var files embed.FS

// Version is the release of the binary and of the extension in it. manifest.json is its one source.
var Version = manifestVersion()

// Extension returns the folder that Chrome loads unpacked.
func Extension() (fs.FS, error) {
	if _, err := fs.Stat(files, "extension/dist/worker.js"); err != nil {
		return nil, errors.New("this binary was built without the extension; build it with scripts/build.sh")
	}
	return files, nil
}

func manifestVersion() string {
	var manifest struct{ Version string }
	data, _ := files.ReadFile("manifest.json") // Embedded, so it is there.
	if err := json.Unmarshal(data, &manifest); err != nil {
		panic("manifest.json: " + err.Error())
	}
	return manifest.Version
}
