package main

import (
	"fmt"
	"runtime/debug"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"assay/tools"
)

// release is the version of a build that no tag names.
const release = "0.1.0"

func version() string {
	build, _ := debug.ReadBuildInfo()
	return versionOf(build)
}

// versionOf prefers what Go derives from the tags. Before the first tag, that starts with v0.0.0.
func versionOf(build *debug.BuildInfo) string {
	if build != nil && !strings.HasPrefix(build.Main.Version, "v0.0.0-") {
		if tagged, ok := strings.CutPrefix(build.Main.Version, "v"); ok {
			return tagged
		}
	}
	return release
}

// describeBuild gives the version, and the commit that Go records when it builds in a clone.
func describeBuild(build *debug.BuildInfo) string {
	commit, modified := "unknown", ""
	if build != nil {
		for _, setting := range build.Settings {
			switch {
			case setting.Key == "vcs.revision":
				commit = setting.Value
			case setting.Key == "vcs.modified" && setting.Value == "true":
				modified = ", modified"
			}
		}
	}
	return fmt.Sprintf("%s (commit %s%s)", versionOf(build), commit, modified)
}

func fullVersion() string {
	build, _ := debug.ReadBuildInfo()
	return describeBuild(build)
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version and the commit",
		Args:  arguments(0, 0, "no arguments"),
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(command.OutOrStdout(), "assay", fullVersion())
			return err
		},
	}
}

func toolsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "tools",
		Short: "List the tools that serve and call offer",
		Args:  arguments(0, 0, "no arguments"),
		RunE: func(command *cobra.Command, _ []string) error {
			table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, tool := range tools.All() {
				fmt.Fprintf(table, "%s\t%s\n", tool.Name, tool.Input().Title)
			}
			return table.Flush()
		},
	}
}
