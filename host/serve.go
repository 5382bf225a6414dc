package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/files/debuglog"
	"offstage/internal/home"
	"offstage/internal/mcp/server"
	"offstage/internal/mcp/tools"
	"offstage/internal/setup/doctor"
	"offstage/internal/storagestate"
	"offstage/internal/testrun/replay"
	"offstage/internal/testrun/report"
)

// environment is what every command that runs tools starts from.
type environment struct {
	home     home.Dir
	settings config.Settings
	files    *files.Gate
	flags    *pflag.FlagSet
	signIn   *storagestate.State
	// outputDir is as it was given, which tells the gate whether a checkout could have made it a link.
	workDir, outputDir string
}

func loadEnvironment(cmd *cobra.Command) (env environment, err error) {
	if env.home, err = home.Default(); err != nil {
		return env, err
	}
	if env.settings, err = config.Load(cmd.Flags(), env.home); err != nil {
		return env, err
	}
	if env.workDir, err = os.Getwd(); err != nil {
		return env, err
	}
	debuglog.Start(env.home, env.settings.LogLevel)
	files.SweepDrafts(env.home.Drafts())
	if files.IsFolder(env.settings.ProjectDir) {
		env.workDir, _ = filepath.Abs(env.settings.ProjectDir) // Getwd has just worked.
	}
	env.flags, env.outputDir = cmd.Flags(), env.settings.OutputDir
	env.files = env.newGate()
	env.settings.OutputDir = env.files.OutputDir()
	if path := env.settings.StorageState; path != "" {
		// The user named this file, so its folder may be hidden, as Playwright's .auth is. No tool gains that folder.
		path, _ = filepath.Abs(path)
		gate := files.New(env.workDir, env.outputDir, func() []string { return []string{filepath.Dir(path)} })
		if env.signIn, err = storagestate.Load(gate, path); err != nil {
			return env, fmt.Errorf("--storage-state: %s", fault.From(err).Message)
		}
	}
	return env, nil
}

func (env environment) newAgent() *browser.Agent {
	return env.equip(browser.NewAgent(env.home, env.settings))
}

func (env environment) equip(agent *browser.Agent) *browser.Agent {
	agent.SignIn = env.signIn
	agent.Diagnose = func(ctx context.Context) (string, bool) {
		found := doctor.Diagnose(ctx, env.home)
		return found.Problem(), found.OK()
	}
	return agent
}

func (env environment) newReplayAgent() replay.Agent {
	agent := env.newAgent()
	dispatcher, sessions := tools.NewDispatcher(agent, env.newGate())
	return replay.Agent{Agent: agent, Runner: dispatcher, Sessions: sessions}
}

// newGate reads the allowed folders anew for each file, so that a refusal can be mended without a restart.
func (env environment) newGate() *files.Gate {
	return files.New(env.workDir, env.outputDir, func() []string {
		if now, err := config.Load(env.flags, env.home); err == nil {
			return now.AllowDir
		}
		return env.settings.AllowDir
	})
}

// newServer is a server.Factory. Its client cannot name a project, since that would let it choose what may be read.
func (env environment) newServer() (server.Server, func()) {
	return env.newServerAt(env.newGate(), nil)
}

func (env environment) newServerAt(gate *files.Gate, project *server.Project) (server.Server, func()) {
	agent := env.newAgent()
	dispatcher, _ := tools.NewDispatcher(agent, gate)
	return server.New(dispatcher, tools.Instructions(dispatcher.Registry()), agent, project), agent.Close
}

// project is for the client that started this process. It is nil if the settings name the folder.
func (env environment) project() *server.Project {
	if files.IsFolder(env.settings.ProjectDir) {
		return nil
	}
	return &server.Project{WorkDir: env.workDir, MoveTo: func(dir string) {
		moved := env
		moved.workDir = dir
		env.files.MoveTo(moved.newGate())
	}}
}

func serve(cmd *cobra.Command, _ []string) error {
	env, err := loadEnvironment(cmd)
	if err != nil {
		return err
	}
	keepHeapSmall()
	report.Recover(env.files)
	if env.settings.HTTP != "" {
		return serveHTTP(cmd.Context(), env, cmd.ErrOrStderr())
	}
	stdio, end := env.newServerAt(env.files, env.project())
	defer end()
	err = stdio.Run(cmd.Context(), &mcp.IOTransport{Reader: os.Stdin, Writer: takeStdout(), MaxLineLength: server.MaxRequest})
	if errors.Is(err, context.Canceled) || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// keepHeapSmall is for a process that mostly waits, as each agent has one. There a small heap is worth more than the time of
// a few collections.
func keepHeapSmall() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
}

// takeStdout keeps standard output for the protocol: whatever else prints from now on goes to standard error.
// A reader that has gone is then a write error, not a signal that would skip the tidying up.
func takeStdout() *os.File {
	signal.Ignore(syscall.SIGPIPE)
	stdout := os.Stdout
	os.Stdout = os.Stderr
	return stdout
}
