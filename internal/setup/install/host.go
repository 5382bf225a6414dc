package install

import (
	"os"
	"path/filepath"
	"slices"

	"offstage"
	"offstage/internal/files"
	"offstage/internal/home"
	"offstage/internal/lenient"
	"offstage/internal/setup/chromium"
)

const manifestName = offstage.HostName + ".json"

// Host is one registration of the relay as a native-messaging host.
type Host struct {
	Manifest string `json:"manifest"`
	// Key is the key under HKEY_CURRENT_USER that points at the manifest, on Windows.
	Key string `json:"key,omitempty"`
}

// https://developer.chrome.com/docs/extensions/develop/concepts/native-messaging#native-messaging-host
type hostManifest struct {
	Name           string   `json:"name"`
	Description    string   `json:"description"`
	Path           string   `json:"path"`
	Type           string   `json:"type"`
	AllowedOrigins []string `json:"allowed_origins"`
}

// HostsOf lists the registrations that a browser needs.
func HostsOf(b chromium.Browser, dir home.Dir) (hosts []Host) {
	for _, folder := range b.HostDirs {
		hosts = append(hosts, Host{Manifest: folder + "/" + manifestName})
	}
	for _, key := range b.HostKeys {
		hosts = append(hosts, Host{Manifest: string(dir) + `\` + manifestName, Key: key + `\` + offstage.HostName})
	}
	return hosts
}

// Target is the program that a browser would start for this host, or "" if it would find none for our extension.
func (h Host) Target() string {
	path := h.Manifest
	if h.Key != "" {
		path = readKey(h.Key)
	}
	var manifest hostManifest
	data, err := files.ReadAtMost(path, files.MaxSmall)
	if err != nil || lenient.Unmarshal(data, &manifest) != nil || !slices.Contains(manifest.AllowedOrigins, offstage.ExtensionOrigin+"/") {
		return ""
	}
	return manifest.Path
}

func (h Host) register(dir home.Dir, origins []string) error {
	err := writeJSON(h.Manifest, hostManifest{
		Name:           offstage.HostName,
		Description:    "Connects the Offstage extension to AI agents on this computer.",
		Path:           dir.Binary(),
		Type:           "stdio",
		AllowedOrigins: origins,
	})
	if err != nil || h.Key == "" {
		return err
	}
	return writeKey(h.Key, h.Manifest)
}

// unregister leaves alone a registration that an install into another home has taken over.
func (h Host) unregister(dir home.Dir) error {
	if h.Key != "" {
		if readKey(h.Key) == h.Manifest {
			if err := deleteKey(h.Key); err != nil {
				return err
			}
		}
	} else if target := h.Target(); target != "" && !dir.IsBinary(target) {
		return nil
	}
	return remove(h.Manifest)
}

// missingFolders lists the folders that writing the manifest would create.
func (h Host) missingFolders() (folders []string) {
	for folder := filepath.Dir(h.Manifest); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(folder); err == nil {
			break
		}
		folders = append(folders, folder)
	}
	return folders
}
