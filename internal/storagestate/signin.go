// Package storagestate reads a saved sign-in.
//
// It is in the base layer, and may import only other base packages.
package storagestate

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/files/jsonfile"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const maxBytes = 32 << 20

// State is a sign-in in Playwright's format. https://playwright.dev/docs/api/class-browsercontext#browser-context-storage-state
type State struct {
	Cookies []wire.Cookie `json:"cookies"`
	Origins []Origin      `json:"origins"`
}

// Origin is one origin's localStorage and IndexedDB.
type Origin struct {
	Origin       string      `json:"origin"`
	LocalStorage []wire.Item `json:"localStorage"`
	IndexedDB    []wire.Raw  `json:"indexedDB,omitempty"`
}

// Load reads a state through the gate.
func Load(gate *files.Gate, path string) (*State, error) {
	file, err := gate.OpenSignIn(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxBytes {
		return nil, fault.New(fault.LimitExceeded, "%q is over %d MiB, which no storage state is. Name another file.", path, maxBytes>>20)
	}
	state, err := parse(data)
	if err != nil {
		return nil, fault.New(fault.BadArgs, "%q is not a storage state: %v. Save one with browser_storage, or with Playwright.", path, err)
	}
	return state, nil
}

func parse(data []byte) (*State, error) {
	text, err := jsonfile.Read(data)
	if err != nil {
		return nil, err
	}
	state := new(State)
	if err := text.Decode(state, json.MatchCaseInsensitiveNames(true)); err != nil {
		return nil, err
	}
	if len(state.Cookies)+len(state.Origins) == 0 {
		return nil, errors.New("it has neither cookies nor origins")
	}
	for i := range state.Cookies {
		if err := complete(&state.Cookies[i]); err != nil {
			return nil, fmt.Errorf("cookie %d %w", i+1, err)
		}
	}
	for i, origin := range state.Origins {
		address, err := url.Parse(strings.TrimSpace(origin.Origin))
		if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
			return nil, fmt.Errorf("origin %d is not one such as https://example.com", i+1)
		}
		state.Origins[i].Origin = address.Scheme + "://" + strings.ToLower(address.Host)
	}
	return state, nil
}

// complete gives a cookie what a hand-written one leaves out.
func complete(cookie *wire.Cookie) error {
	for _, text := range []*string{&cookie.Name, &cookie.Value, &cookie.Domain, &cookie.Path} {
		*text = strings.TrimSpace(*text)
	}
	// With a final dot it is another host to Chrome, and the site would never get the cookie.
	if cookie.Domain = strings.TrimSuffix(cookie.Domain, "."); cookie.Domain == "" {
		return errors.New("has no domain")
	}
	// Chrome refuses the whole list for one of these, and does not say which.
	if strings.ContainsFunc(cookie.Name+cookie.Value, func(r rune) bool { return r < ' ' || r == 0x7f || r == ';' }) || strings.Contains(cookie.Name, "=") {
		return errors.New("has a semicolon or a control character in its name or value, or = in its name")
	}
	choices := []string{"Strict", "Lax", "None"}
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, cmp.Or(cookie.SameSite, "Lax")) })
	if i < 0 {
		return errors.New("has a sameSite other than Strict, Lax or None")
	}
	cookie.SameSite, cookie.Path, cookie.Expires = choices[i], cmp.Or(cookie.Path, "/"), cmp.Or(cookie.Expires, -1)
	return nil
}

// Caveats say what of the state a browser will not have.
func (s *State) Caveats() (caveats []string) {
	expired := 0
	for _, cookie := range s.Cookies {
		if cookie.Expires >= 0 && cookie.Expires < float64(time.Now().Unix()) {
			expired++
		}
	}
	if expired > 0 {
		caveats = append(caveats, fmt.Sprintf("Of the storage state's %s, %d had expired.", reply.Count(len(s.Cookies), "cookie"), expired))
	}
	return caveats
}
