package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"sync"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/files"
	"offstage/internal/home"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/mcp/tools"
	"offstage/internal/setup/launch"
	"offstage/internal/transport/resident"
)

// A series is the successive commands of one name. They share an agent, which lives in a resident process. Each command
// runs twice: in its own process as far as inSeries, and then in the resident.

// shellWork is the part of a command that needs the agent.
type shellWork func(dispatcher *dispatch.Dispatcher, gate *files.Gate) error

// turn is a command's place in its series.
type turn struct {
	// isVerb is set for a command that begins a series even in a private browser. The others have one to themselves there,
	// as a job in CI expects.
	isVerb bool
	// input is what the command has read from standard input.
	input []byte
}

func inSeries(cmd *cobra.Command, t turn, work shellWork) error {
	env, err := loadEnvironment(cmd)
	if err != nil {
		return err
	}
	if at := arrivalOf(cmd); at != nil {
		return at.join(cmd, env, t, work)
	}
	begins := t.isVerb || !browser.IsPrivate(env.home, env.settings)
	if err = sendToResident(cmd, env, t.input, begins); !t.isVerb && errors.Is(err, resident.ErrAbsent) {
		return env.workAlone(work)
	}
	return err
}

func sendToResident(cmd *cobra.Command, env environment, input []byte, begins bool) error {
	name := cmp.Or(env.settings.Agent, browser.ShellName)
	place, err := resident.PlaceOf(env.home, name)
	if err != nil {
		return fmt.Errorf("%w, and none can start: %w", resident.ErrAbsent, err)
	}
	var start func() error
	if begins {
		start = func() error { return launch.StartSelf(env.home, "resident", "--", name) }
	}
	command := resident.Command{Input: input, IsTerminal: isTerminal(cmd)}
	if err = place.Send(cmd.Context(), command, start, cmd.OutOrStdout(), cmd.ErrOrStderr()); errors.Is(err, resident.ErrFailed) {
		return errReported
	}
	return err
}

// isTerminal reports whether a person watches the command's standard error.
func isTerminal(cmd *cobra.Command) bool {
	if at := arrivalOf(cmd); at != nil {
		return at.command.IsTerminal
	}
	return isatty.IsTerminal(os.Stderr.Fd())
}

func (env environment) workAlone(work shellWork) error {
	agent := env.equip(browser.NewShellAgent(env.home, env.settings))
	agent.IsBrief = true
	defer agent.Close()
	dispatcher, _ := tools.NewDispatcher(agent, env.files)
	return work(dispatcher, env.files)
}

func residentCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "resident NAME",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			dir, err := home.Default()
			if err != nil {
				return err
			}
			place, err := resident.PlaceOf(dir, names[0])
			if err != nil {
				return err
			}
			keepHeapSmall()
			return place.Serve(cmd.Context(), &series{home: dir}, browser.ShellIdle)
		},
	}
}

func closeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "close",
		GroupID: verbGroup,
		Short:   "End the series of commands",
		Long:    "Ends open test sessions, closes the tabs that the commands opened and you have not seen, and stops any private browser.",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			env, err := loadEnvironment(cmd)
			if err != nil {
				return err
			}
			if at := arrivalOf(cmd); at != nil {
				at.series.end()
				_, err = fmt.Fprintln(cmd.OutOrStdout(), "Closed. The next command begins afresh.")
			} else if err = sendToResident(cmd, env, nil, false); errors.Is(err, resident.ErrAbsent) {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), "No series of commands is open.")
			}
			return err
		},
	}
	bindHidden(cmd.Flags())
	return cmd
}

// series is the resident's state.
type series struct {
	home home.Dir
	// arriving is held while the process has one command's folder and variables. It guards the fields below.
	arriving sync.Mutex
	// calls is held for reading by each command at work, and for writing while the settings change.
	calls sync.RWMutex

	agent      *browser.Agent
	dispatcher *dispatch.Dispatcher
	gate       *files.Gate
	workDir    string
	// unflagged is set if a verb began the series. A later command with these settings keeps the browser that its flags chose.
	unflagged *config.Settings
	isOver    bool
}

// arrival is a command in the resident.
type arrival struct {
	series  *series
	command resident.Command
	// letNextArrive gives up series.arriving.
	letNextArrive func()
}

type arrivalKey struct{}

// arrivalOf returns nil in a command's own process.
func arrivalOf(cmd *cobra.Command) *arrival {
	at, _ := cmd.Context().Value(arrivalKey{}).(*arrival)
	return at
}

func (s *series) Run(ctx context.Context, command resident.Command, stdout, stderr io.Writer) bool {
	s.arriving.Lock()
	at := &arrival{s, command, sync.OnceFunc(s.arriving.Unlock)}
	defer at.letNextArrive()
	setVariables(append(command.Env, home.Variable+"="+string(s.home)))
	err := os.Chdir(command.Dir)
	if err == nil {
		root := rootCommand(command.Args)
		root.SetIn(strings.NewReader(string(command.Input)))
		root.SetOut(stdout)
		root.SetErr(stderr)
		err = root.ExecuteContext(context.WithValue(ctx, arrivalKey{}, at))
	}
	printError(stderr, err)
	return err == nil
}

// setVariables leaves no moment without those that stay, for another command may be at work.
func setVariables(variables []string) {
	wanted := map[string]bool{}
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		wanted[name] = true
		_ = os.Setenv(name, value) // Windows lists some without a name.
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); !wanted[name] {
			_ = os.Unsetenv(name)
		}
	}
}

func (at *arrival) join(cmd *cobra.Command, env environment, t turn, work shellWork) error {
	s := at.series
	if s.unflagged != nil && env.settings.HasLinkOf(*s.unflagged) {
		env.settings = env.settings.WithLinkOf(s.agent.Settings)
	}
	isSameLink := s.agent != nil && env.settings.HasLinkOf(s.agent.Settings)
	switch {
	case !isSameLink && !t.isVerb && browser.IsPrivate(env.home, env.settings):
		at.letNextArrive()
		return env.workAlone(work)
	case !isSameLink:
		s.begin(cmd, env, t)
	case env.workDir != s.workDir || !reflect.DeepEqual(env.settings, s.agent.Settings):
		s.calls.Lock()
		s.agent.Settings, s.workDir = env.settings, env.workDir
		s.gate.MoveTo(env.files)
		s.calls.Unlock()
	}
	s.calls.RLock()
	defer s.calls.RUnlock()
	dispatcher, gate := s.dispatcher, s.gate
	at.letNextArrive()
	return work(dispatcher, gate)
}

func (s *series) begin(cmd *cobra.Command, env environment, t turn) {
	s.calls.Lock()
	defer s.calls.Unlock()
	if s.agent != nil {
		s.agent.Close()
		fmt.Fprintln(cmd.ErrOrStderr(), "This command's settings for the browser differ from the last one's, so it begins a new series.")
	}
	s.agent, s.gate, s.workDir = env.equip(browser.NewShellAgent(env.home, env.settings)), env.files, env.workDir
	s.dispatcher, _ = tools.NewDispatcher(s.agent, s.gate)
	s.unflagged, s.isOver = nil, false
	if unflagged, err := config.Load(nil, env.home); t.isVerb && err == nil {
		s.unflagged = &unflagged
	}
}

// end does not wait for the commands at work, which fail as their tabs go.
func (s *series) end() {
	if s.agent != nil {
		s.agent.Leave()
	}
	s.agent, s.unflagged, s.isOver = nil, nil, true
}

func (s *series) IsOver() bool {
	s.arriving.Lock()
	defer s.arriving.Unlock()
	return s.isOver
}

func (s *series) Close(isIdle bool) {
	if isIdle {
		s.end()
	} else if s.agent != nil {
		s.agent.Close()
	}
}
