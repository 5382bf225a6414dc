package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"offstage/internal/files"
	"offstage/internal/home"
	"offstage/internal/lenient"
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
}

// ReadReceipt returns an empty receipt for a home with nothing installed.
func ReadReceipt(dir home.Dir) (receipt Receipt, err error) {
	data, err := os.ReadFile(dir.Receipt())
	if errors.Is(err, fs.ErrNotExist) {
		return Receipt{}, nil
	}
	if err != nil {
		return Receipt{}, err
	}
	err = lenient.Unmarshal(data, &receipt)
	switch {
	case receipt.Version > receiptVersion:
		return Receipt{}, fmt.Errorf("%s has version %d: %w", dir.Receipt(), receipt.Version, errNewerReceipt)
	case err != nil:
		return Receipt{}, fmt.Errorf("%s is damaged (%w). Run `offstage install` to write it again", dir.Receipt(), err)
	}
	return receipt, nil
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
