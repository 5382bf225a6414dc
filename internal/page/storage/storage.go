// Package storage reads and changes what a tab's origin keeps in the browser. A change is read back, and a value is
// shown only when that is asked for.
package storage

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const (
	listChars   = reply.DefaultChars - 500
	listedChars = 200
)

// View chooses what to list.
type View struct {
	// Key, unless it is empty, is the only name to list. Its value is then given at length.
	Key    string
	Reveal bool
	reply.Paging
}

// Entry is a cookie, a key of a storage area or a download.
type Entry struct {
	Name string `json:"name"`
	// Value is absent unless it was revealed.
	Value *string `json:"value,omitzero"`
	Facts string  `json:"facts"`

	chars int
}

func (v View) entry(name, value, facts string) Entry {
	e := Entry{Name: name, Facts: reply.Count(utf8.RuneCountInString(value), "character") + facts, chars: listedChars}
	if v.Reveal {
		e.Value = &value
	}
	if v.Key != "" {
		e.chars = listChars / 2
	}
	return e
}

func (e Entry) String() string {
	if e.Value == nil {
		return fmt.Sprintf("%s [%s]", reply.Quote(e.Name, 1000), e.Facts)
	}
	return fmt.Sprintf("%s = %s [%s]", reply.Quote(e.Name, 1000), reply.Quote(*e.Value, e.chars), e.Facts)
}

// Listing is a page of an area's entries.
type Listing struct {
	Title string `json:"title"`
	reply.Paged[Entry]
}

// list keeps the order of the entries. where follows their count: "in localStorage of ...".
func (v View) list(entries []Entry, noun, where string) (l Listing, err error) {
	if v.Key != "" {
		total := len(entries)
		if entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Name != v.Key }); len(entries) == 0 {
			return l, fault.New(fault.NotFound, "there is no %s %s %s. Leave out key to list the %d that there are.", noun,
				reply.Quote(v.Key, 200), where, total)
		}
	}
	l.Title = reply.Count(len(entries), noun) + " " + where
	if len(entries) > 0 && !v.Reveal && entries[0].chars > 0 {
		l.Title += "; revealValues shows the values"
	}
	slices.Reverse(entries)
	l.Paged, err = reply.Paginate(entries, v.Paging, listChars)
	return l, err
}

// Text gives a line to each entry.
func (l Listing) Text() string {
	lines := []string{l.Title + "."}
	for _, entry := range l.Items {
		lines = append(lines, entry.String())
	}
	return reply.Lines(append(lines, l.Footer("browser_storage"))...)
}

// Area is localStorage or sessionStorage.
type Area string

// The areas.
const (
	Local   Area = "localStorage"
	Session Area = "sessionStorage"
)

func (a Area) use(ctx context.Context, tab *browser.Tab, key, value *string) (wire.Stored, error) {
	return wire.Storage.In(ctx, tab, wire.MainFrame, wire.StorageRequest{Session: a == Session, Key: key, Value: value})
}

func (a Area) of(stored wire.Stored) string {
	return fmt.Sprintf("%s of %s", a, reply.URL(stored.Origin))
}

// List lists the area's keys.
func (a Area) List(ctx context.Context, tab *browser.Tab, view View) (Listing, error) {
	stored, err := a.use(ctx, tab, nil, nil)
	if err != nil {
		return Listing{}, err
	}
	var entries []Entry
	for _, item := range stored.Items {
		entries = append(entries, view.entry(item.Name, item.Value, ""))
	}
	return view.list(entries, "key", "in "+a.of(stored))
}

// Set gives a key its value.
func (a Area) Set(ctx context.Context, tab *browser.Tab, key, value string) (reply.Message, error) {
	stored, err := a.use(ctx, tab, &key, &value)
	if err == nil && !slices.Contains(stored.Items, wire.Item{Name: key, Value: value}) {
		err = fault.New(fault.PartlyDone, "%s does not hold the value as it was given. Get the key to see what it holds.", a.of(stored))
	}
	return reply.Say("Set %s in %s. The page sees it when it next looks.", reply.Quote(key, 200), a.of(stored)), err
}

// Delete removes a key that is there.
func (a Area) Delete(ctx context.Context, tab *browser.Tab, key string) (reply.Message, error) {
	if _, err := a.List(ctx, tab, View{Key: key}); err != nil {
		return "", err
	}
	stored, err := a.use(ctx, tab, &key, nil)
	return reply.Say("Deleted %s from %s.", reply.Quote(key, 200), a.of(stored)), err
}

// Downloads lists those that the agent caused in the tab, newest first.
func Downloads(ctx context.Context, tab *browser.Tab, paging reply.Paging) (Listing, error) {
	downloads, err := wire.Downloads.On(ctx, tab, wire.None{})
	if err != nil {
		return Listing{}, err
	}
	var entries []Entry
	for _, download := range slices.Backward(downloads) {
		state := "in progress"
		if download.Error != "" {
			state = "failed: " + download.Error
		} else if download.Done {
			state = "done"
		}
		entries = append(entries, Entry{
			Name: download.Path, Facts: fmt.Sprintf("%s, %s, from %s", state, reply.Size(download.Bytes), reply.URL(download.URL)),
		})
	}
	return View{Paging: paging}.list(entries, "download", "that you caused in tab "+tab.Handle)
}
