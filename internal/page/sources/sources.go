// Package sources leads from the code that a page runs to the file and line at which the project has it.
package sources

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// locateTime keeps a busy page from holding up the reply, which is worth having without its places.
const locateTime = 6 * time.Second

// Fragment marks the requests for scripts and their maps, which no mock may take.
var Fragment = "#" + rand.Text()

// Locate answers each place. It cannot fail: a location says why it is unknown.
func Locate(ctx context.Context, tab *browser.Tab, frame int, places []wire.CodePlace) []wire.Location {
	if len(places) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, locateTime)
	defer cancel()
	found, err := wire.MapPlaces.On(ctx, tab, wire.Locating{Frame: frame, Places: places, Fragment: Fragment})
	if err == nil && len(found) == len(places) {
		return found
	}
	why := "the page could not be asked"
	if fault.Is(err, fault.Timeout) {
		why = "the page was too busy"
	}
	return slices.Repeat([]wire.Location{{Unmapped: why}}, len(places))
}

// Name is a file with its line, if that is known.
func Name(file string, line int) string {
	name := reply.Plain(redact.Text(file), 200)
	if line == 0 {
		return name
	}
	return fmt.Sprintf("%s:%d", name, line)
}

// Caveat follows a place that no source map gave, and is empty for one that is the project's.
func Caveat(location wire.Location) string {
	if location.Unmapped == "" {
		return ""
	}
	return " [not mapped: " + reply.Plain(location.Unmapped, 100) + "]"
}
