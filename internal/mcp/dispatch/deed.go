package dispatch

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"offstage/internal/fault"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/steps"
)

const typedChars, maskedValue = 120, "••••"

// refMark means nothing to the person.
var refMark = regexp.MustCompile(` \[ref=[\w:]+\]`)

// deedOf says for the person's activity page what a call did. What it read is not kept.
func (d *Dispatcher) deedOf(r *request, err error) string {
	if err != nil {
		return "Failed: " + string(fault.From(err).Code)
	}
	// The reply to a navigation begins with its whole address, of which the log keeps only the path.
	if !r.traits.IsReplayed || r.tabUse == Opened || r.script != "" || r.reply.Result == nil {
		return ""
	}
	did, _, _ := strings.Cut(r.reply.Result.Text(), "\n")
	secrets := d.agent.Secrets()
	hide := func(text string) string { return redact.Text(redact.Known(text, secrets)) }
	did = hide(refMark.ReplaceAllString(did, ""))
	var typed []string
	for _, argument := range r.tool.Schema.secrets(nil) {
		holders, name := argument.Holders(r.given)
		for _, holder := range holders {
			switch value, _ := holder[name].(string); {
			case argument.Kind == steps.SecretKey && utf8.RuneCountInString(strings.TrimPrefix(value, "Shift+")) == 1:
				return "Pressed a character's key."
			case argument.Kind != steps.SecretInField || value == "":
			case slices.Contains(secrets, value) || redact.IsCardShaped(value):
				typed = append(typed, maskedValue)
			default:
				typed = append(typed, reply.Quote(hide(value), typedChars))
			}
		}
	}
	if len(typed) > 0 {
		did = strings.TrimSuffix(did, ".") + ": " + strings.Join(typed, ", ")
	}
	return did
}
