package main

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"offstage/internal/config"
	"offstage/internal/setup/demo"
)

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Drive a sample page through MCP and save a screenshot",
		Long: `Serve a sample page on this machine, then read it, fill its form and take its screenshot in a hidden tab, as an agent would.
It uses your own browser once "offstage install" has been run, and a private one until then.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			env, err := loadEnvironment(cmd)
			if err != nil {
				return err
			}
			server, end := env.newServer()
			defer end()
			serverEnd, clientEnd := mcp.NewInMemoryTransports()
			if _, err := server.Connect(cmd.Context(), serverEnd, nil); err != nil {
				return err
			}
			return demo.Run(cmd.Context(), clientEnd, env.files.Output("demo.png"), cmd.OutOrStdout())
		},
	}
	config.Bind(cmd.Flags())
	return cmd
}
