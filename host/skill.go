package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"offstage/internal/config"
	"offstage/internal/mcp/shell"
	"offstage/internal/mcp/tools"
	"offstage/internal/setup/clients"
)

func skillCommand() *cobra.Command {
	var install bool
	cmd := &cobra.Command{
		Use:   "skill",
		Short: "Print the skill that teaches an agent these commands",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			env, err := loadEnvironment(cmd)
			if err != nil {
				return err
			}
			command, err := shellCommand()
			if err != nil {
				return err
			}
			registry := tools.Registry()
			text, err := shell.Skill(command, shell.Verbs(registry), registry.Offered(env.settings))
			if err == nil && install {
				text, err = clients.InstallSkill(clients.Local(), text)
			}
			if err == nil {
				_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&install, "install", false, "Write it to ~/.claude/skills and ~/.agents/skills, where agents look")
	config.Bind(cmd.Flags())
	return cmd
}

// shellCommand is how an agent's shell can start Offstage. npx puts its cache on PATH only while it runs.
func shellCommand() (string, error) {
	if path, err := exec.LookPath("offstage"); err == nil && !strings.Contains(path, "node_modules") {
		return "offstage", nil
	}
	binary, err := serverBinary()
	if strings.Contains(binary, string(os.PathSeparator)+"_npx"+string(os.PathSeparator)) {
		return "npx offstage-mcp", err
	}
	return clients.Quote(runtime.GOOS, binary), err
}
