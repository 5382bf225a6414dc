package session

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/lenient"
	"offstage/internal/page/emulate"
	"offstage/internal/page/navigate"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/storagestate"
	"offstage/internal/testrun/actor"
	"offstage/internal/testrun/flow"
	"offstage/internal/testrun/report"
	"offstage/internal/wire"
)

// Options are how a session begins.
type Options struct {
	Label string
	// URL is opened at once. Without it a session that is not isolated begins in the current tab.
	URL      string
	Isolated bool
	Record   bool
	// FailOnErrors has an error that a page does not catch fail the session.
	FailOnErrors bool
	Setup        flow.Setup
	// Replay is set for a session that a flow drives.
	Replay *Replay
}

// Replay is what a flow's session is told. Every error fails such a session, and it saves no flow.
type Replay struct {
	// BaseURL chooses the actor's environment.
	BaseURL string
	Secrets []string
	// SignIn outranks the setup's.
	SignIn *storagestate.State
}

// Started is a session that is open, whatever became of its first page.
type Started struct {
	Session *Session      `json:"-"`
	Label   string        `json:"label"`
	Tab     string        `json:"tab"`
	Facts   []report.Fact `json:"facts"`
	Page    reply.Result  `json:"page,omitzero"`
}

// Partial marks a session as open although its call failed.
func (Started) Partial() {}

// Text is empty if nothing was opened.
func (s Started) Text() string {
	if s.Session == nil {
		return ""
	}
	facts := make([]string, len(s.Facts))
	for i, fact := range s.Facts {
		facts[i] = fact.Name + ": " + fact.Value + "."
	}
	text := fmt.Sprintf("Session %s is open in tab %s. %s", reply.Quote(s.Label, 100), s.Tab, strings.Join(facts, " "))
	if s.Session.options.Record {
		text += "\nWhat the person does in that tab is recorded. Ask them with browser_tabs handoff, or bring it to the front with show."
	}
	if s.Page != nil {
		text = reply.Lines(text, s.Page.Text())
	}
	return text
}

// Start opens a session. If it cannot be set up as asked, nothing stays open.
func (m *Manager) Start(ctx context.Context, options Options) (Started, error) {
	if err := m.reserve(); err != nil {
		return Started{}, err
	}
	for _, dir := range report.Recover(m.gate) {
		reply.Note(ctx, "A session whose server had been stopped is now reported in %s", dir)
	}
	options.Label = redact.Text(cmp.Or(options.Label, options.URL, "Session"))
	s := &Session{manager: m, options: options, before: m.agent.CurrentHandle(), durable: map[string]located{}}
	facts, err := s.setUp(ctx)
	if err == nil {
		s.journal, err = report.Begin(m.gate, options.Label, facts)
	}
	if err != nil {
		m.admit(nil)
		s.leave(ctx)
		return Started{}, err
	}
	if options.Replay != nil {
		m.gate.NameOutputsIn(s.journal.Dir)
	}
	if !m.admit(s) {
		s.finishUnasked(report.Abandoned)
		return Started{}, context.Canceled
	}
	started := Started{Session: s, Label: options.Label, Tab: s.first.Handle, Facts: facts}
	if options.URL != "" {
		args, _ := lenient.Marshal(map[string]string{"url": options.URL, "tab": s.first.Handle})
		visit := m.runner.Call(ctx, "browser_navigate", args)
		reply.Note(ctx, "%s", reply.Lines(visit.Notes...))
		if started.Page = visit.Result; visit.Error != nil {
			err = visit.Error
		}
	} else if address := s.first.Info().URL; strings.HasPrefix(address, "http") {
		s.locked(func() { s.draft.Add(flow.Call("browser_navigate", map[string]any{"url": address})) })
	}
	if options.Record {
		err = cmp.Or(err, s.startRecording(ctx))
	}
	return started, err
}

// CheckSignIn refuses a flow's sign-in that Start would refuse, unless the settings give another in its place.
func (m *Manager) CheckSignIn(setup flow.Setup, baseURL string) (err error) {
	switch {
	case m.agent.SignIn != nil || m.agent.Settings.Actor != "":
	case setup.StorageState != "":
		_, err = storagestate.Load(m.gate, setup.StorageState)
	case setup.Actor != "" && setup.Actor != actor.Anonymous:
		_, err = actor.Find(m.agent.Settings.Environments, setup.Actor, baseURL)
	}
	return err
}

func (s *Session) setUp(ctx context.Context) (facts []report.Fact, err error) {
	if !s.options.Isolated {
		if s.first, err = s.sharedTab(ctx); err != nil {
			return nil, err
		}
		s.tabs = []string{s.first.Handle}
		whose := map[bool]string{true: "private", false: "the person's"}[s.first.Browser().Private]
		return []report.Fact{{Name: "Browser", Value: s.first.Browser().Profile().Browser + ", " + whose}}, nil
	}

	setup, replay := s.options.Setup, cmp.Or(s.options.Replay, new(Replay))
	emulation, err := setup.Emulation()
	state, signedIn := replay.SignIn, "no"
	var who *actor.Actor
	switch s.secrets = replay.Secrets; {
	case err != nil:
	case state != nil:
		signedIn = "by a saved state"
	case setup.StorageState != "":
		signedIn = "by a saved state"
		state, err = storagestate.Load(s.manager.gate, setup.StorageState)
	case setup.Actor != "" && setup.Actor != actor.Anonymous:
		who, err = actor.Resolve(ctx, s.manager.agent.Settings.Environments, setup.Actor, cmp.Or(s.options.URL, replay.BaseURL))
	}
	if err != nil {
		return nil, err
	}
	if s.isolated, err = s.manager.agent.Isolate(ctx, browser.Isolation{SignIn: state, Headed: s.options.Record}); err != nil {
		return nil, err
	}
	if who != nil {
		signedIn, s.secrets = "as "+who.About, append(s.secrets, who.Secrets...)
		if err := who.SignIn(ctx, s.isolated, s.manager.runner); err != nil {
			return nil, err
		}
	}
	if s.first, err = s.manager.agent.OpenIn(ctx, s.isolated); err != nil {
		return nil, err
	}
	s.tabs = []string{s.first.Handle}
	facts = []report.Fact{{Name: "Browser", Value: s.isolated.Profile().Browser + ", isolated"}, {Name: "Signed in", Value: signedIn}}
	if !emulation.IsEmpty() {
		facts = append(facts, report.Fact{Name: "Emulating", Value: emulation.String()})
	}
	return facts, s.first.During(ctx, func() error { return s.ready(ctx, emulation) })
}

// sharedTab is the current tab, if the session is to begin there and no other has it, and otherwise a new one.
func (s *Session) sharedTab(ctx context.Context) (*browser.Tab, error) {
	agent := s.manager.agent
	s.manager.mu.Lock()
	isFree := s.before != "" && s.manager.owner(s.before) == nil
	s.manager.mu.Unlock()
	if isFree && s.options.URL == "" {
		tab, err := agent.Tab(ctx, s.before)
		if err != nil {
			return nil, err
		}
		return tab, tab.Refresh(ctx)
	}
	shared, err := agent.Shared(ctx)
	if err != nil {
		return nil, err
	}
	return agent.OpenIn(ctx, shared)
}

// ready gives an isolated tab what costs nothing where nobody is disturbed: the front, and real input.
func (s *Session) ready(ctx context.Context, emulation emulate.Options) error {
	tab := s.first
	if _, err := wire.ShowTab.On(ctx, tab, wire.None{}); err != nil || tab.Settings().Debugger == "never" && emulation.IsEmpty() {
		return err
	}
	if err := tab.SetAdvanced(ctx, true); err != nil {
		return err
	}
	debugger, err := tab.Advanced(ctx, "emulation")
	if err != nil {
		return err
	}
	return emulate.Set(ctx, tab, debugger, emulation, 1)
}

// signInShared honours --actor outside sessions, before the first call that names an address.
func (m *Manager) signInShared(ctx context.Context, call steps.Call) error {
	settings := m.agent.Settings
	address, _ := call.Args["url"].(string)
	if several, _ := call.Args["urls"].([]any); len(several) > 0 && address == "" {
		address, _ = several[0].(string)
	}
	if settings.Actor == "" || settings.Actor == actor.Anonymous || address == "" || call.ManagesSession {
		return nil
	}
	m.signingIn.Lock()
	defer m.signingIn.Unlock()
	if m.isSignedIn {
		return nil
	}
	address, err := navigate.Address(address)
	if err != nil {
		return err
	}
	who, err := actor.Resolve(ctx, settings.Environments, settings.Actor, address)
	if err != nil {
		return err
	}
	shared, err := m.agent.Shared(ctx)
	if err == nil {
		err = who.SignIn(ctx, shared, m.runner)
	}
	m.isSignedIn = err == nil
	return err
}
