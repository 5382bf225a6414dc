package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"offstage/internal/home"
)

// Uninstall removes what the installs into dir made, and returns what to tell the person. Their own files in dir,
// such as config.json, stay.
func Uninstall(dir home.Dir) (string, error) {
	// Pairing places the extension too, and leaves no receipt.
	if !dir.Installed() && ExtensionVersion(dir) == "" {
		return fmt.Sprintf("Offstage is not installed in %s, so nothing was removed.\n", dir), nil
	}
	receipt, err := ReadReceipt(dir)
	if err != nil {
		return "", err
	}
	// A client's file that cannot be edited holds nothing else back.
	removed, clientFailures := removeFromClients(dir, receipt.Clients)
	for _, host := range receipt.Hosts {
		err = errors.Join(err, host.unregister(dir))
	}
	// The receipt outlasts any failure, so that uninstall can be repeated.
	if err = errors.Join(err, os.RemoveAll(dir.Extension()), os.RemoveAll(dir.Logs()), removeSockets(dir), remove(lockFile(dir))); err == nil {
		err = remove(dir.Receipt())
	}
	if err != nil {
		return "", fmt.Errorf("not everything could be removed: %w. Put that right, then uninstall again", err)
	}
	stillRunning := errors.Join(remove(dir.Binary()), removeRetired(dir))
	removeEmpty(append(receipt.Folders, filepath.Dir(dir.Binary()), dir.Drafts(), string(dir)))

	text := removed + fmt.Sprintf("Uninstalled Offstage from %s\n", dir)
	if _, err := os.Stat(dir.Config()); err == nil {
		text += fmt.Sprintf("Kept your settings in %s\n", dir.Config())
	}
	if stillRunning != nil {
		text += fmt.Sprintf("The binary could not be deleted (%v). Delete it once the browser and your MCP client have closed.\n", stillRunning)
	}
	return text + "Remove the extension at chrome://extensions, and any entry that you gave an MCP client yourself.\n", clientFailures
}

// removeSockets cuts new agents off from relays that still run, and ends any series of shell commands.
func removeSockets(dir home.Dir) (err error) {
	folder, unusable := dir.SocketDir()
	if unusable != nil {
		return nil
	}
	residents, _ := filepath.Glob(filepath.Join(folder, "*.cmd*"))
	for _, path := range residents {
		_ = remove(path) // Windows keeps the lock of one that still runs.
	}
	for _, socket := range dir.Sockets() {
		err = errors.Join(err, remove(socket))
	}
	removeEmpty([]string{folder})
	return err
}

// removeEmpty removes the folders that hold nothing, deepest first.
func removeEmpty(folders []string) {
	slices.SortFunc(folders, func(a, b string) int { return len(b) - len(a) })
	for _, folder := range folders {
		if info, err := os.Lstat(folder); err == nil && info.IsDir() {
			_ = os.Remove(folder)
		}
	}
}
