package tools

import (
	"cmp"
	"context"
	"strings"
	"time"

	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/testrun/devserver"
	"offstage/internal/timing"
)

const defaultStartMs = 30_000

type devServerArgs struct {
	Action    string   `json:"action" enum:"start,stop,status" help:"status shows a server's output"`
	Command   string   `json:"command,omitzero" script:"true" doc:"For the shell, such as npm run dev"`
	Port      int      `json:"port,omitzero" range:"1,65535" doc:"Where it will listen"`
	Cwd       string   `json:"cwd,omitzero" help:"The folder to run it in. Default: the working directory"`
	Env       []string `json:"env,omitzero" doc:"NAME=value" help:"More environment variables, each NAME=value"`
	TimeoutMs int      `json:"timeoutMs,omitzero" range:"1,300000" help:"How long start waits for the port. Default 30000"`
}

func (a devServerArgs) Check() error {
	for _, variable := range a.Env {
		if strings.Index(variable, "=") < 1 {
			return badArgs("env holds %s. Each entry must be NAME=value.", reply.Quote(variable, 20))
		}
	}
	switch isStart := a.Action == "start"; {
	case isStart && (a.Command == "" || a.Port == 0):
		return badArgs("start needs command, and the port on which it will listen.")
	case !isStart && (a.Command != "" || a.Cwd != "" || len(a.Env) > 0):
		return badArgs("command, cwd and env go with start.")
	}
	return nil
}

func (a devServerArgs) limit() time.Duration { return timing.Ms(cmp.Or(a.TimeoutMs, defaultStartMs)) }

var devServer = dispatch.Spec[devServerArgs]{
	Name: "dev_server",
	Doc:  "Start a dev server and wait until its port answers, see its output, or stop it. It ends when you leave.",
	Traits: func(devServerArgs) steps.Traits {
		return steps.Traits{IsNoStep: true}
	},
	Effect:       dispatch.Arranges,
	Tab:          dispatch.NoTab,
	Offered:      func(s config.Settings) bool { return s.AllowDevServer },
	ExtraTimeout: func(a devServerArgs, _ config.Settings) time.Duration { return a.limit() },
	Returns:      []reply.Result{reply.Message("")},
	Run: func(ctx context.Context, call dispatch.Call, a devServerArgs) (reply.Result, error) {
		switch a.Action {
		case "stop":
			return dispatch.Provided[devserver.Servers](call).Stop(a.Port)
		case "status":
			return dispatch.Provided[devserver.Servers](call).Status(ctx, a.Port)
		}
		return dispatch.Provided[devserver.Servers](call).Start(ctx, devserver.Request{
			Command: a.Command, Dir: a.Cwd, Port: a.Port, Env: a.Env, Limit: a.limit(),
		})
	},
}
