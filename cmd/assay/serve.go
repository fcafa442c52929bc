package main

import (
	"github.com/spf13/cobra"

	"assay/server"
)

func serveCommand() *cobra.Command {
	var flags sharedFlags
	command := &cobra.Command{
		Use:   "serve",
		Short: "Offer the tools to an agent, over MCP on standard input and output",
		Long: `Offer the tools to an agent, over the Model Context Protocol on standard input and
output. Nothing outside the roots is read. The working directory is the default
root, unless it is "/" or the home folder.`,
		Example: "  claude mcp add assay -- assay serve",
		Args:    arguments(0, 0, "no arguments: name a folder with --root"),
		RunE: func(command *cobra.Command, _ []string) error {
			box, err := flags.toolbox(nil)
			if err != nil {
				return err
			}
			return server.ServeStdio(command.Context(), server.New(box, version()), command.InOrStdin(), command.OutOrStdout())
		},
	}
	flags.register(command, "a folder, `DIR`, that the tools may read; may be repeated")
	return command
}
