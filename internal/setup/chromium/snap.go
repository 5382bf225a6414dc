package chromium

import (
	"io"
	"os"
	"regexp"
)

var (
	snapCommand = regexp.MustCompile(`^(?:/var/lib/snapd)?/snap/bin/([\w-]+)$`)
	snapWrapper = regexp.MustCompile(`(?s)^#!.*\bexec /snap/bin/([\w-]+)`)
)

// SnapName is the Snap that a program starts, or "". Ubuntu's chromium-browser is a script that starts one.
func SnapName(program string) string {
	if match := snapCommand.FindStringSubmatch(program); match != nil {
		return match[1]
	}
	file, err := os.Open(program)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, 16<<10)) // What cannot be read is no script.
	if match := snapWrapper.FindSubmatch(head); match != nil {
		return string(match[1])
	}
	return ""
}
