//go:build !windows

package install

import "errors"

func readKey(string) string         { return "" }
func writeKey(string, string) error { return errors.ErrUnsupported }
func deleteKey(string) error        { return errors.ErrUnsupported }
