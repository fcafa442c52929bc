package public

import (
	"cmp"
	"strings"
	"testing"
)

func TestVersionOrder(t *testing.T) {
	// Each list ascends; "=" joins spellings of one version.
	for ecosystem, list := range map[string]string{
		ecosystemGo:    "v0.0.0-20200101000000-abcdefabcdef 0.1.0=v0.1.0 v1.9.0 v1.10.0 v2.0.0+incompatible=2.0.0",
		ecosystemNPM:   "1.0.0-alpha 1.0.0-alpha.2 1.0.0-alpha.10 1.0.0-rc.1 1.0.0=1.0.0+build 1.0.10",
		ecosystemPyPI:  "0.9 1.0.dev1 1.0a1.dev1 1.0a1=1.0-ALPHA.1 1.0a1.post1 1.0b2 1.0rc1=1.0c1 1.0=1.0.0=1.0+local 1.0.post1.dev2 1.0.post1=1.0-1 1.0.1 1.10 1!0.1",
		ecosystemMaven: "1.0-alpha-1=1.0-a1 1.0-beta2 1.0-M1 1.0-RC2=1.0.CR2 1.0-rc10 1.0-SNAPSHOT 1=1.0.0.RELEASE=1.0.Final 1.0-sp1 1.0.1-jre 1.9.v20200101 1.10",
	} {
		ranks := map[string]int{}
		for rank, group := range strings.Fields(list) {
			for version := range strings.SplitSeq(group, "=") {
				ranks[version] = rank
			}
		}
		for a := range ranks {
			for b := range ranks {
				if got, ok := orderOf(ecosystem)(a, b); !ok || got != cmp.Compare(ranks[a], ranks[b]) {
					t.Errorf("%s: %s against %s = %d, %t", ecosystem, a, b, got, ok)
				}
			}
		}
	}
}

func TestUndecidableVersions(t *testing.T) {
	for _, c := range [][3]string{
		{ecosystemGo, "", "1.0.0"},
		{ecosystemNPM, "1.x", "1.0.0"},
		{ecosystemPyPI, "2004d", "1.0"},
		{ecosystemPyPI, "99999999999999999999", "1.0"},
		{ecosystemMaven, "${revision}", "1.0"},
		{ecosystemMaven, "1.0-jre", "1.0-android"},
	} {
		if _, ok := orderOf(c[0])(c[1], c[2]); ok {
			t.Errorf("%v was decided", c)
		}
	}
}
