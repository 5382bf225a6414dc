package install

import (
	"errors"
	"fmt"
	"io/fs"

	"offstage"
	"offstage/internal/files"
	"offstage/internal/home"
	"offstage/internal/lenient"
	"offstage/internal/setup/clients"
)

// receiptVersion is the newest format of the receipt that this binary reads.
const receiptVersion = 1

var errNewerReceipt = errors.New("it was written by a newer Offstage. Use that one")

// Receipt lists what every install into one home has made outside it, so that uninstall need not guess.
type Receipt struct {
	Version int `json:"version"`
	// Release is the version of the installed binary.
	Release string `json:"release"`
	Hosts   []Host `json:"hosts"`
	// UserDataDirs were named with --user-data-dir.
	UserDataDirs []string `json:"userDataDirs,omitempty"`
	// Folders did not exist until a host's manifest needed them.
	Folders []string `json:"folders,omitempty"`
	// Clients were given an entry, and ExtensionIDs were named with --extension-id.
	Clients      []clients.File `json:"clients,omitempty"`
	ExtensionIDs []string       `json:"extensionIds,omitempty"`
}

// ReadReceipt returns an empty receipt for a home with nothing installed.
func ReadReceipt(dir home.Dir) (receipt Receipt, err error) {
	data, err := files.ReadAtMost(dir.Receipt(), files.MaxSmall)
	if errors.Is(err, fs.ErrNotExist) {
		return Receipt{}, nil
	}
	if err == nil {
		err = lenient.Unmarshal(data, &receipt)
	}
	switch {
	case receipt.Version > receiptVersion:
		return Receipt{}, fmt.Errorf("%s has version %d: %w", dir.Receipt(), receipt.Version, errNewerReceipt)
	case err != nil:
		return Receipt{}, fmt.Errorf("%s is damaged (%w). Run `offstage install` to write it again", dir.Receipt(), err)
	}
	return receipt, nil
}

// AllExtensionIDs are those of the extensions that may start the relay.
func (r Receipt) AllExtensionIDs() []string { return union(offstage.ExtensionIDs(), r.ExtensionIDs...) }

// Origins are those extensions as Chrome names them to a host.
func (r Receipt) Origins() (origins []string) {
	for _, id := range r.AllExtensionIDs() {
		origins = append(origins, "chrome-extension://"+id+"/")
	}
	return origins
}

func (r Receipt) save(dir home.Dir) error {
	r.Version = receiptVersion
	return writeJSON(dir.Receipt(), r)
}

func writeJSON(path string, value any) error {
	data, err := lenient.Marshal(value, lenient.Indented)
	if err != nil {
		return err
	}
	return files.WriteAtomic(path, append(data, '\n'), 0o644)
}
