package doctor

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"offstage"
	"offstage/internal/config"
	"offstage/internal/files/debuglog"
	"offstage/internal/home"
	"offstage/internal/redact"
)

const bundledLines = 300

// Bundle is all that a bug report needs, as text. It has no secret that Offstage knows, and ~ for the user's folder.
func Bundle(dir home.Dir, report Report) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Offstage report, version 1\n\nOffstage %s on %s/%s, built with %s\n\n## Doctor\n\n%s\n## Settings\n\n",
		offstage.Version, runtime.GOOS, runtime.GOARCH, runtime.Version(), report)
	if settings, err := config.Load(nil, dir); err != nil {
		text.WriteString("They cannot be read. Run `offstage tools` to see why.\n")
	} else {
		text.WriteString(settings.Shareable())
	}
	text.WriteString("\n## Log\n\n" + strings.Join(debuglog.Tail(dir, bundledLines, ""), ""))
	bundle := redact.Text(text.String())
	if user, err := os.UserHomeDir(); err == nil && len(user) > 1 {
		// The log doubles a backslash.
		return strings.NewReplacer(user, "~", strings.ReplaceAll(user, `\`, `\\`), "~").Replace(bundle)
	}
	return bundle
}
