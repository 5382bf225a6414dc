package links

import (
	"bytes"

	"golang.org/x/net/html"

	"offstage/internal/audit/fetch"
	"offstage/internal/reply"
)

const maxDocument = 4 << 20

// anchors are the names that a fragment can have in a page as it is served.
type anchors struct {
	names map[string]bool
	// mayGrow is set if a script, or a part that was not read, could add more.
	mayGrow bool
}

// anchorsOf returns nil for what is not a page. A PDF's fragments are the viewer's.
func anchorsOf(trail fetch.Trail) *anchors {
	if !trail.IsOK() || !trail.IsHTML() {
		return nil
	}
	a := &anchors{names: map[string]bool{}, mayGrow: trail.Cut}
	for tokens := html.NewTokenizer(bytes.NewReader(trail.Body)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		a.mayGrow = a.mayGrow || token.Type == html.StartTagToken && token.Data == "script"
		for _, attribute := range token.Attr {
			if attribute.Key == "id" || attribute.Key == "name" && token.Data == "a" {
				a.names[attribute.Val] = true
			}
		}
	}
	return a
}

func (a *anchors) check(address string) verdict {
	if a == nil || a.names[anchorOf(address)] {
		return verdict{}
	}
	v := verdict{rule: noFragment, detail: reply.URL(address), isUnsure: a.mayGrow}
	if a.mayGrow {
		v.detail += " is not in the served HTML, but a script may add it"
	}
	return v
}
