package install

import (
	"fmt"

	"golang.org/x/sys/windows/registry"
)

// readKey returns a key's default value, or "" if there is none.
func readKey(path string) string {
	key, err := registry.OpenKey(registry.CURRENT_USER, path, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer key.Close()
	value, _, _ := key.GetStringValue("")
	return value
}

func writeKey(path, value string) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, path, registry.SET_VALUE)
	if err != nil {
		return fmt.Errorf(`creating HKEY_CURRENT_USER\%s: %w`, path, err)
	}
	defer key.Close()
	return key.SetStringValue("", value)
}

func deleteKey(path string) error {
	if err := registry.DeleteKey(registry.CURRENT_USER, path); err != nil {
		return fmt.Errorf(`deleting HKEY_CURRENT_USER\%s: %w`, path, err)
	}
	return nil
}
