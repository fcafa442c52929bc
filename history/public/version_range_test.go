package public

import (
	"encoding/json"
	"testing"

	"assay/schemas"
)

type versionsByStatus map[schemas.VersionStatus][]string

func TestOSVRanges(t *testing.T) {
	for entry, want := range map[string]versionsByStatus{
		`{"ranges": [{"type": "SEMVER", "events": [{"fixed": "2.1.0"}, {"introduced": "0"}, {"introduced": "2.0.0"}, {"fixed": "1.10.0"}]}]}`: {
			"affected": {"0.0.0-a", "1.9.0", "2.0.0", "2.1.0-rc.1"}, "not_affected": {"1.10.0", "2.1.0"}, "unknown": {"", "next"}},
		`{"ranges": [{"type": "GIT"}, {"type": "ECOSYSTEM", "events": [{"introduced": "1.0.0"}, {"last_affected": "1.0.0"}]}], "versions": ["0.5.0"]}`: {
			"affected": {"1.0.0", "v0.5.0"}, "not_affected": {"0.9.0", "1.0.1"}},
		`{"ranges": [{"type": "SEMVER", "events": [{"introduced": "0"}, {"fixed": "1.0.0"}, {"introduced": "1.0.0"}]}]}`: {"affected": {"1.0.0", "9.0.0"}},
		`{"ranges": [{"type": "SEMVER", "events": [{"introduced": "0"}, {"fixed": "soon"}]}]}`:                           {"unknown": {"1.0.0"}},
		`{"ranges": [{"type": "SEMVER", "events": [{"fixed": "1.0.0"}]}]}`:                                               {"unknown": {"2.0.0"}},
		`{"ranges": [{"type": "GIT", "events": [{"introduced": "0"}]}], "versions": ["1.0.0"]}`:                          {"affected": {"1.0.0"}, "unknown": {"1.0.1"}},
	} {
		var affected osvAffected
		if err := json.Unmarshal([]byte(entry), &affected); err != nil {
			t.Fatal(err)
		}
		for status, versions := range want {
			for _, version := range versions {
				if got := affected.status(schemas.PublicPackage{Ecosystem: ecosystemNPM, Version: version}); got != status {
					t.Errorf("%q in %s: %s, want %s", version, entry, got, status)
				}
			}
		}
	}
}

func TestWrittenRanges(t *testing.T) {
	for text, want := range map[string]versionsByStatus{
		">= 1.0.0, < 1.2.0": {"affected": {"1.0.0", "1.1.9"}, "not_affected": {"0.9.0", "1.2.0"}, "unknown": {""}},
		">1.0.0 <=1.2.0":    {"affected": {"1.2.0"}, "not_affected": {"1.0.0", "1.2.1"}},
		"= 1.0.0":           {"affected": {"1.0.0"}, "not_affected": {"1.0.1"}},
		"<= 1.2":            {"affected": {"1.1.0"}, "not_affected": {"1.3.0"}, "unknown": {"1.2.5"}},
		"< 1.2.0, < 2.3.0":  {"unknown": {"2.0.0"}},
		">= 2.0.0, < 1.2.0": {"unknown": {"1.0.0"}},
		">= 1.0.0":          {"unknown": {"2.0.0"}},
		"1.0.0":             {"unknown": {"0.9.0"}},
		"all":               {"unknown": {"1.0.0"}},
		"":                  {"unknown": {"1.0.0"}},
	} {
		for status, versions := range want {
			for _, version := range versions {
				if got := inWrittenRange(compareSemantic, version, text, true); got != status {
					t.Errorf("%q in %q: %s, want %s", version, text, got, status)
				}
			}
		}
	}
}
