package mock

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"offstage/internal/reply"
)

const (
	maxUnmatched   = 200
	shownUnmatched = 15
	// marker tells the tab's log that a response is a mock's.
	marker = "X-Offstage-Mock"
)

// request is what a decision needs to know of one.
type request struct {
	method, url string
	header      http.Header
	// isData is set for fetch, XMLHttpRequest and EventSource, as against a page's own files.
	isData bool
}

// table is the mocks in force, and their tally. A tab shares its table with its scratch tabs.
type table struct {
	mu             sync.Mutex
	rules          []*rule
	blockUnmatched bool
	unmatched      []Unmatched
	// unlisted counts the unmatched requests that did not fit.
	unlisted int
}

func (t *table) replace(rules []*rule, blockUnmatched bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.rules, t.blockUnmatched, t.unmatched, t.unlisted = rules, blockUnmatched, nil, 0
}

// decide gives a request to the first mock that matches it and is not used up.
func (t *table) decide(r request) answer {
	t.mu.Lock()
	defer t.mu.Unlock()
	i := slices.IndexFunc(t.rules, func(rule *rule) bool {
		return (rule.Times == 0 || rule.hits < rule.Times) && rule.pattern.MatchString(r.url)
	})
	if r.method == http.MethodOptions && r.header.Get("Access-Control-Request-Method") != "" {
		// A preflight is no use of a mock, and is the real server's to answer only if the request will get there.
		if i < 0 && !t.blockUnmatched || i >= 0 && t.rules[i].answer.status == 0 && t.rules[i].answer.failure == "" {
			return answer{}
		}
		return answer{status: http.StatusNoContent, header: http.Header{
			"Access-Control-Allow-Methods": {r.header.Get("Access-Control-Request-Method")},
			"Access-Control-Allow-Headers": {r.header.Get("Access-Control-Request-Headers")},
			"Access-Control-Max-Age":       {"0"},
		}}.allowing(r)
	}
	if i >= 0 {
		t.rules[i].hits++
		return t.rules[i].answer.allowing(r)
	}
	missed := Unmatched{Method: r.method, URL: reply.URL(r.url), IsData: r.isData, Blocked: t.blockUnmatched && r.isData}
	t.note(missed)
	if missed.Blocked {
		return answer{failure: blocked}
	}
	return answer{}
}

func (t *table) note(missed Unmatched) {
	i := slices.IndexFunc(t.unmatched, func(u Unmatched) bool { return u.Method == missed.Method && u.URL == missed.URL })
	if i < 0 && len(t.unmatched) == maxUnmatched {
		// A page's files make way for its data, which is what a mock is mostly meant for.
		file := slices.IndexFunc(t.unmatched, func(u Unmatched) bool { return !u.IsData })
		if file < 0 || !missed.IsData {
			t.unlisted++
			return
		}
		t.unlisted += t.unmatched[file].Count
		t.unmatched = slices.Delete(t.unmatched, file, file+1)
	}
	if i < 0 {
		i, t.unmatched = len(t.unmatched), append(t.unmatched, missed)
	}
	t.unmatched[i].Count++
}

// allowing lets the request's origin read the answer, unless the mock has a word of its own on that.
func (a answer) allowing(r request) answer {
	a.header = maps.Clone(a.header)
	if origin := r.header.Get("Origin"); origin != "" && a.header.Get("Access-Control-Allow-Origin") == "" {
		a.header.Set("Access-Control-Expose-Headers", strings.Join(slices.Sorted(maps.Keys(a.header)), ", "))
		a.header.Set("Access-Control-Allow-Origin", origin)
		a.header.Set("Access-Control-Allow-Credentials", "true")
	}
	a.header.Set(marker, "true")
	return a
}

// Tally is what the mocks have answered since they were set, and what they have not.
type Tally struct {
	Mocks     []Use       `json:"mocks"`
	Unmatched []Unmatched `json:"unmatched,omitzero"`
	Unlisted  int         `json:"unlisted,omitzero"`
	// ServiceWorker is set if the site has one, whose own requests no mock sees.
	ServiceWorker bool `json:"serviceWorker,omitzero"`
}

// Use is one mock's part of a Tally.
type Use struct {
	Pattern string `json:"pattern"`
	Answer  string `json:"answer"`
	Hits    int    `json:"hits"`
	Times   int    `json:"times,omitzero"`
}

// Unmatched is a request that no mock took, with its repeats.
type Unmatched struct {
	Method  string `json:"method"`
	URL     string `json:"url"`
	Count   int    `json:"count"`
	IsData  bool   `json:"isData,omitzero"`
	Blocked bool   `json:"blocked,omitzero"`
}

func (t *table) tally() Tally {
	t.mu.Lock()
	defer t.mu.Unlock()
	tally := Tally{Unmatched: slices.Clone(t.unmatched), Unlisted: t.unlisted}
	for _, r := range t.rules {
		tally.Mocks = append(tally.Mocks, Use{Pattern: r.URLPattern, Answer: r.answer.String(), Hits: r.hits, Times: r.Times})
	}
	return tally
}

func (u Use) String() string {
	text := reply.Quote(u.Pattern, 200) + " → " + u.Answer
	if u.Times > 0 {
		text += ", for " + reply.Count(u.Times, "request")
	}
	return text
}

// Text leads with the mocks that matched nothing: what the page did then is no test of them.
func (t Tally) Text() string {
	var idle, used []string
	for _, use := range t.Mocks {
		if use.Hits > 0 {
			used = append(used, fmt.Sprintf("Matched %s: %s", reply.Count(use.Hits, "request"), use))
			continue
		}
		idle = append(idle, "Matched nothing: "+use.String())
		literal := longestLiteral(use.Pattern)
		if i := slices.IndexFunc(t.Unmatched, func(u Unmatched) bool { return len(literal) > 1 && strings.Contains(u.URL, literal) }); i >= 0 {
			idle = append(idle, "  A glob must match the whole URL, query included. The nearest was "+t.Unmatched[i].URL)
		}
	}
	reached := t.listed("Reached the real server:", false)
	if t.ServiceWorker {
		reached = reply.Lines(reached, "The page's requests go past its service worker while mocks are set. "+
			"What the worker requests by itself is neither mocked nor counted, and may have reached the real server.")
	}
	return reply.Lines(slices.Concat(idle, used, []string{
		t.listed("Blocked, as unmatched:", true), cmp.Or(reached, "No unmatched request reached the real server."),
	})...)
}

// listed names data before files, and counts what it leaves out.
func (t Tally) listed(title string, isBlocked bool) string {
	lines, rest := []string{title}, 0
	for _, isData := range []bool{true, false} {
		for _, u := range t.Unmatched {
			switch {
			case u.Blocked != isBlocked || u.IsData != isData:
			case len(lines) > shownUnmatched:
				rest += u.Count
			default:
				lines = append(lines, fmt.Sprintf("  %s %s%s", reply.Unbroken(u.Method, 20), u.URL, reply.Times(u.Count)))
			}
		}
	}
	if len(lines) == 1 {
		return ""
	}
	if !isBlocked {
		rest += t.Unlisted
	}
	if rest > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more; browser_network_requests lists them", rest))
	}
	return reply.Lines(lines...)
}
