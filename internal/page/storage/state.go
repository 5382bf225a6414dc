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
	"offstage/internal/wire"
)

// Saved tells of a state without its values.
type Saved struct {
	Origin    string `json:"origin"`
	Cookies   int    `json:"cookies"`
	Keys      int    `json:"keys"`
	Databases int    `json:"databases,omitzero"`
	// Gaps say what of IndexedDB is not in the file.
	Gaps []string `json:"gaps,omitzero"`
	Path string   `json:"path"`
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
	indexed, err := wire.ReadDatabases.In(ctx, tab, wire.MainFrame, wire.None{})
	if err != nil {
		return Saved{}, err
	}
	saved := Saved{Origin: reply.URL(stored.Origin), Cookies: len(cookies), Keys: len(stored.Items), Databases: len(indexed.Databases)}
	for _, gap := range indexed.Gaps {
		saved.Gaps = append(saved.Gaps, fmt.Sprintf("The sign-in may be incomplete. Of the database %s, %s.",
			reply.Quote(gap.Name, 100), reply.Plain(gap.Value, 200)))
	}
	if saved.Cookies+saved.Keys+saved.Databases+len(saved.Gaps) == 0 {
		return saved, fault.New(fault.NotFound, "%s has no cookies and nothing in localStorage or IndexedDB, so there is no sign-in to save. "+
			"Sign in first; one kept in sessionStorage cannot be saved.", saved.Origin)
	}
	state := storagestate.State{Cookies: cookies}
	if saved.Keys+saved.Databases > 0 {
		state.Origins = []storagestate.Origin{{Origin: stored.Origin, LocalStorage: stored.Items, IndexedDB: indexed.Databases}}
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
	return reply.Lines(
		fmt.Sprintf("Saved %s, %s and %s of %s to %s", reply.Count(s.Cookies, "cookie"), reply.Count(s.Keys, "localStorage key"),
			reply.Count(s.Databases, "IndexedDB database"), s.Origin, s.Path),
		reply.Lines(s.Gaps...), "Whoever has that file is signed in as the person, so keep it out of commits and messages.")
}
