package install

import (
	"errors"
	"slices"

	"offstage/internal/home"
	"offstage/internal/setup/clients"
)

// addToClients goes on past a file that cannot be edited.
func addToClients(dir home.Dir, files []clients.File) (told string, failures error) {
	for _, file := range files {
		line, err := file.Add(dir.Binary())
		told, failures = told+line, errors.Join(failures, err)
	}
	return told, failures
}

// removeFromClients leaves an entry alone that starts another copy of Offstage.
func removeFromClients(dir home.Dir, files []clients.File) (told string, failures error) {
	for _, file := range files {
		line, err := file.Remove(dir.IsBinary)
		told, failures = told+line, errors.Join(failures, err)
	}
	return told, failures
}

// RemoveFromClients takes the entries out of those files, and uninstalls nothing else.
func RemoveFromClients(dir home.Dir, files []clients.File) (string, error) {
	told, failures := removeFromClients(dir, files)
	if told == "" && failures == nil {
		told = "No entry there starts " + dir.Binary() + ", so nothing was changed.\n"
	}
	if !dir.Installed() || failures != nil {
		return told, failures
	}
	unlock, err := lock(dir)
	if err != nil {
		return told, err
	}
	defer unlock()
	receipt, err := ReadReceipt(dir)
	if err != nil {
		return told, err
	}
	receipt.Clients = slices.DeleteFunc(receipt.Clients, func(file clients.File) bool { return slices.Contains(files, file) })
	return told, receipt.save(dir)
}
