package browser

import (
	"slices"
	"sync"

	"offstage/internal/wire"
)

// secrets are the values that an agent's replies must hide. Each browser's worker keeps them for the agent's run, so
// that they outlast a process, and tells them as they change.
type secrets struct {
	mu sync.Mutex
	// typed are those of this process, and untold those of them that no worker has been given.
	typed, untold []string
	told          map[*router][]string
}

// Secrets returns what the agent has typed into fields for passwords, codes and cards, and what has been seen in them.
func (a *Agent) Secrets() []string {
	s := &a.secrets
	s.mu.Lock()
	defer s.mu.Unlock()
	all := slices.Clone(s.typed)
	for _, told := range s.told {
		all = append(all, told...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Secrets returns those of the tab's agent.
func (t *Tab) Secrets() []string { return t.browser.agent.Secrets() }

// KeepSecret adds a value that is about to be typed.
func (t *Tab) KeepSecret(value string) {
	s := &t.browser.agent.secrets
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.typed, value) {
		s.typed = append(s.typed[max(0, len(s.typed)-wire.MaxSecrets+1):], value)
		s.untold = append(s.untold, value)
	}
}

func (s *secrets) takeUntold() (untold []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	untold, s.untold = s.untold, nil
	return untold
}

func (s *secrets) hear(from *router, event wire.Message) {
	var values []string
	if wire.Unmarshal(event.Body, &values) != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.told == nil {
		s.told = map[*router][]string{}
	}
	s.told[from] = values
}
