package main

import (
	"runtime/debug"
	"testing"
)

func TestDescribeBuild(t *testing.T) {
	built := func(version, modified string) *debug.BuildInfo {
		return &debug.BuildInfo{
			Main:     debug.Module{Version: version},
			Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "abc123"}, {Key: "vcs.modified", Value: modified}},
		}
	}
	for want, build := range map[string]*debug.BuildInfo{
		"1.2.3 (commit abc123)":                built("v1.2.3", "false"),
		release + " (commit abc123, modified)": built("v0.0.0-20260102030405-abc123+dirty", "true"),
		release + " (commit unknown)":          {Main: debug.Module{Version: "(devel)"}},
	} {
		if got := describeBuild(build); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
