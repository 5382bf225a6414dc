package tools

import (
	"offstage/internal/browser"
	"offstage/internal/files"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/testrun/devserver"
	"offstage/internal/testrun/session"
)

// NewDispatcher returns what runs an agent's calls of these tools, and the agent's test sessions, which record them.
func NewDispatcher(agent *browser.Agent, gate *files.Gate) (*dispatch.Dispatcher, *session.Manager) {
	gate.Secrets, agent.OutputDir = agent.Secrets, gate.OutputDir
	dispatcher := dispatch.NewDispatcher(Registry(), agent, gate)
	sessions := session.NewManager(agent, gate, dispatcher)
	dispatcher.Recorder = sessions
	dispatch.Provide(dispatcher, sessions)

	servers := new(devserver.Servers)
	agent.OnClose(servers.Close)
	dispatch.Provide(dispatcher, servers)
	return dispatcher, sessions
}
