package public

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"
)

// The ecosystems, as OSV spells them.
const (
	ecosystemGo    = "Go"
	ecosystemNPM   = "npm"
	ecosystemPyPI  = "PyPI"
	ecosystemMaven = "Maven"
)

// A versionOrder compares two versions, or reports that it cannot.
type versionOrder func(a, b string) (order int, ok bool)

func orderOf(ecosystem string) versionOrder {
	switch ecosystem {
	case ecosystemPyPI:
		return comparePython
	case ecosystemMaven:
		return compareMaven
	}
	return compareSemantic
}

func compareSemantic(a, b string) (int, bool) {
	a, b = "v"+strings.TrimPrefix(a, "v"), "v"+strings.TrimPrefix(b, "v")
	return semver.Compare(a, b), semver.IsValid(a) && semver.IsValid(b)
}

// releaseNumbers reads "1.2.0" as [1 2], so that trailing zeros make no difference.
func releaseNumbers(release string) (numbers []int, ok bool) {
	for part := range strings.SplitSeq(release, ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, n)
	}
	for len(numbers) > 0 && numbers[len(numbers)-1] == 0 {
		numbers = numbers[:len(numbers)-1]
	}
	return numbers, true
}

// serial reads the few digits that a pattern matched. None count as zero.
func serial(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

var (
	pythonVersion = regexp.MustCompile(`^v?(?:(\d{1,9})!)?(\d+(?:\.\d+)*)` +
		`(?:[-_.]?(alpha|a|beta|b|preview|pre|rc|c)[-_.]?(\d{0,9}))?` +
		`(-(\d{1,9})|[-_.]?(?:post|rev|r)[-_.]?(\d{0,9}))?` +
		`([-_.]?dev[-_.]?(\d{0,9}))?(?:\+[a-z0-9._-]+)?$`)
	pythonPhases = map[string]int{"a": -3, "alpha": -3, "b": -2, "beta": -2, "c": -1, "rc": -1, "pre": -1, "preview": -1}
)

// comparePython follows PEP 440. A local label ("+ubuntu1") is ignored, as version specifiers ignore it.
func comparePython(a, b string) (int, bool) {
	x, y := pythonKey(a), pythonKey(b)
	return slices.CompareFunc(x, y, slices.Compare), x != nil && y != nil
}

// pythonKey returns the epoch, release and suffixes of a version, or nil if it is not one.
func pythonKey(version string) [][]int {
	m := pythonVersion.FindStringSubmatch(strings.ToLower(version))
	if m == nil {
		return nil
	}
	release, ok := releaseNumbers(m[2])
	if !ok {
		return nil
	}
	phase, post, dev := pythonPhases[m[3]], -1, math.MaxInt
	if m[5] != "" {
		post = serial(m[6] + m[7])
	}
	if m[8] != "" {
		dev = serial(m[9])
		if m[3] == "" && m[5] == "" {
			phase = math.MinInt // 1.0.dev1 precedes 1.0a1
		}
	}
	return [][]int{{serial(m[1])}, release, {phase, serial(m[4]), post, dev}}
}

var (
	mavenVersion   = regexp.MustCompile(`^(\d+(?:\.\d+)*)((?:[.-]?[a-z]|-\d).*)?$`)
	mavenQualifier = regexp.MustCompile(`^[.-]?(?:(alpha|beta|milestone|rc|cr|sp)[.-]?(\d{0,9})|([abm])(\d{1,9})|(snapshot|ga|final|release|))$`)
	mavenPhases    = map[string]int{"a": -5, "alpha": -5, "b": -4, "beta": -4, "m": -3, "milestone": -3, "rc": -2, "cr": -2, "snapshot": -1, "sp": 1}
)

// compareMaven orders by number, then by the qualifiers that Maven knows. It sorts
// others by the alphabet, which says nothing of which came first, so they are undecided.
func compareMaven(a, b string) (int, bool) {
	x, y := mavenVersion.FindStringSubmatch(strings.ToLower(a)), mavenVersion.FindStringSubmatch(strings.ToLower(b))
	if x == nil || y == nil {
		return 0, false
	}
	first, firstOK := releaseNumbers(x[1])
	second, secondOK := releaseNumbers(y[1])
	if order := slices.Compare(first, second); order != 0 || x[2] == y[2] {
		return order, firstOK && secondOK
	}
	p, q := mavenQualifier.FindStringSubmatch(x[2]), mavenQualifier.FindStringSubmatch(y[2])
	if p == nil || q == nil {
		return 0, false
	}
	return cmp.Or(
		cmp.Compare(mavenPhases[p[1]+p[3]+p[5]], mavenPhases[q[1]+q[3]+q[5]]),
		cmp.Compare(serial(p[2]+p[4]), serial(q[2]+q[4])),
	), firstOK && secondOK
}
