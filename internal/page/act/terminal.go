package act

import (
	"context"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/page/target"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const screenLines = 40

// tellScreen adds the last lines of a terminal that draws on a canvas, of which the page's changes show nothing. It
// reports whether there were any.
func (r *Report) tellScreen(ctx context.Context, tab *browser.Tab, element target.Element) bool {
	if element.Intake != wire.Terminal {
		return false
	}
	screen, _ := wire.ReadScreen.In(ctx, tab, element.Frame, element.Ref) // A terminal that has closed has none.
	if screen == "" {
		return false
	}
	lines := strings.Split(redact.Text(screen), "\n")
	r.Screen = lines[max(0, len(lines)-screenLines):]
	r.Reacted = true
	return true
}

func describeScreen(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	text := "The terminal draws on a canvas. To read it again, type an empty text. Its screen ends:"
	for _, line := range lines {
		text += "\n" + reply.Quote(line, 400)
	}
	return text
}
