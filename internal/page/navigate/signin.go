package navigate

import (
	"context"
	"regexp"

	"offstage/internal/browser"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// SignInDoubt is said when a browser that should be signed in is asked to sign in.
const SignInDoubt = "The page shows a sign-in form, although the browser was signed in: " +
	"the saved state may have expired, or the actor's steps may not have worked."

// A form for a new password is one that someone who is signed in may well see.
var signInField = wire.Selector{CSS: `:is(form, body):not(:has([autocomplete~="new-password"])) input[type="password"]`}

var signInPath = regexp.MustCompile(`(?i)[/._-]((log|sign)[-_]?(in|on)|sso|o?auth(orize)?)\b`)

// LeadsToSignIn reports whether a redirect seems to have turned a visitor away.
func LeadsToSignIn(from, to string) bool {
	return signInPath.MatchString(to) && !signInPath.MatchString(from)
}

// doubtSignIn says so once, since a crawl would meet the same form on every page.
func doubtSignIn(ctx context.Context, tab *browser.Tab) {
	if !tab.Browser().SignedIn.Load() {
		return
	}
	fields, _ := wire.Query.In(ctx, tab, wire.MainFrame, signInField) // A page that cannot be read shows no form.
	if fields.Visible == 1 && tab.Browser().SignedIn.CompareAndSwap(true, false) {
		tab.Browser().SignInDoubted.Store(true)
		reply.Note(ctx, SignInDoubt)
	}
}

// StatusOf is the HTTP status of the page that a tool's result arrived at, and 0 if it is about no such page.
func StatusOf(result reply.Result) int {
	if arrived, ok := result.(interface{ status() int }); ok {
		return arrived.status()
	}
	return 0
}

func (r Result) status() int { return r.Status }
