package storage

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/reply"
	"offstage/internal/storagestate"
)

// Saved tells of a state without its values.
type Saved struct {
	Origin  string `json:"origin"`
	Cookies int    `json:"cookies"`
	Keys    int    `json:"keys"`
	Path    string `json:"path"`
}

// SaveState writes the sign-in of the tab's origin to path or, for "", into the output folder.
func SaveState(ctx context.Context, tab *browser.Tab, gate *files.Gate, path string) (Saved, error) {
	cookies, err := cookiesOf(ctx, tab)
	if err != nil {
		return Saved{}, err
	}
	stored, err := Local.use(ctx, tab, nil, nil)
	if err != nil {
		return Saved{}, err
	}
	saved := Saved{Origin: reply.URL(stored.Origin), Cookies: len(cookies), Keys: len(stored.Items)}
	if saved.Cookies+saved.Keys == 0 {
		return saved, fault.New(fault.NotFound, "%s has no cookies and nothing in localStorage, so there is no sign-in to save. "+
			"Sign in first; one kept in sessionStorage or IndexedDB cannot be saved.", saved.Origin)
	}
	state := storagestate.State{Cookies: cookies}
	if saved.Keys > 0 {
		state.Origins = []storagestate.Origin{{Origin: stored.Origin, LocalStorage: stored.Items}}
	}
	data, err := json.Marshal(state, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return saved, err
	}
	if path == "" {
		path = gate.Output("state.json")
	}
	saved.Path, err = gate.Write(path, files.PageText, append(data, '\n'), files.Private)
	return saved, err
}

// Text warns of what the file is worth.
func (s Saved) Text() string {
	return fmt.Sprintf("Saved %s and %s of %s to %s\nWhoever has that file is signed in as the person, so keep it out of commits and messages.",
		reply.Count(s.Cookies, "cookie"), reply.Count(s.Keys, "localStorage key"), s.Origin, s.Path)
}
