package callgraph_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var (
	programCount = flag.Int("programs", 200, "how many programs TestSoundness writes in each language")
	firstSeed    = flag.Int("seed", 1, "the seed of TestSoundness's first program")
	shrinkCount  = flag.Int("shrink", 3, "how many failing programs TestSoundness shrinks in each language")
)

const (
	// mark starts a second command. No constant in a grammar holds it.
	mark = ";id"
	// sinkText begins each sink's command. The program's text has the line's number for LINE.
	sinkText = "echo LINE "
	// batchSize is how many programs share one process and one analysis.
	batchSize = 100
)

// query is a request: q carries the mark, and c only decides branches.
type query struct {
	Q string `json:"q"`
	C string `json:"c"`
}

var queries = []query{
	{mark, ""}, {mark, "1"},
	{"ok" + mark, "ok"}, {"ok\n" + mark, "1"},
	{"ok,x/" + mark + " ,.txt", ""}, {" OK" + mark + ",ok", "k"},
}

// TestSoundness writes programs from the grammars in testdata/soundness, and runs them with a
// recorder in place of the shell. A sink that the mark has reached must not be dismissed.
func TestSoundness(t *testing.T) {
	for _, language := range []struct{ name, extension, interpreter, inline string }{
		{"python", ".py", "python3", "-c"},
		{"javascript", ".js", "node", "-e"},
	} {
		t.Run(language.name, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(language.interpreter); err != nil {
				t.Skip(err)
			}
			archive, err := txtar.ParseFile("../testdata/soundness/" + language.name + ".txtar")
			if err != nil {
				t.Fatal(err)
			}
			files := map[string]string{}
			for _, file := range archive.Files {
				files[file.Name] = string(file.Data)
			}
			bench{
				T:         t,
				grammar:   parseGrammar(files["grammar"]),
				extension: language.extension,
				kit:       files["kit"+language.extension],
				recorder:  []string{language.interpreter, language.inline, files["recorder"+language.extension]},
			}.test()
		})
	}
}

// bench runs and analyses the programs of one language.
type bench struct {
	*testing.T
	grammar   grammar
	extension string
	kit       string   // the module of helpers that every program imports
	recorder  []string // the command that runs programs
}

// trial is a program, and the lines of its sinks: all, those that the mark reached, and those that were dismissed.
type trial struct {
	derivation                derivation
	source                    string
	sinks, reached, dismissed []int
}

func newTrial(d derivation) *trial {
	t, lines := &trial{derivation: d}, strings.Split(d.String(), "\n")
	for i, line := range lines {
		if strings.Contains(line, sinkText) {
			t.sinks = append(t.sinks, i+1)
			lines[i] = strings.ReplaceAll(line, "LINE", strconv.Itoa(i+1))
		}
	}
	t.source = strings.Join(lines, "\n") + "\n"
	return t
}

func (t *trial) lost() []int {
	return slices.DeleteFunc(slices.Clone(t.reached), func(line int) bool { return !slices.Contains(t.dismissed, line) })
}

func (b bench) test() {
	var sinks, reached, dismissed, lost, failures int
	for done := 0; done < *programCount; done += batchSize {
		seed, batch := *firstSeed+done, make([]*trial, min(batchSize, *programCount-done))
		for i := range batch {
			batch[i] = newTrial(b.grammar.derive("$program", rand.New(rand.NewPCG(uint64(seed+i), 0)), nil))
		}
		b.run(batch)
		b.analyse(batch)
		for i, t := range batch {
			sinks, reached, dismissed, lost = sinks+len(t.sinks), reached+len(t.reached), dismissed+len(t.dismissed), lost+len(t.lost())
			if len(t.lost()) == 0 {
				continue
			}
			if failures++; failures <= *shrinkCount {
				t = b.shrink(t)
			}
			b.Errorf("-seed %d: the mark reaches lines %v, which are dismissed\n%s", seed+i, t.lost(), t.source)
		}
	}
	b.Logf("%d programs, %d sinks: %d reached by the mark, %d dismissed, %d both", *programCount, sinks, reached, dismissed, lost)
	if *programCount >= batchSize && min(reached, dismissed) < sinks/8 {
		b.Error("the test shows little unless an eighth of the sinks are reached, and an eighth dismissed")
	}
}

// run executes each program on each query, and notes the sinks that the mark reaches.
func (b bench) run(batch []*trial) {
	job := struct {
		Kit      string   `json:"kit"`
		Queries  []query  `json:"queries"`
		Programs []string `json:"programs"`
	}{Kit: b.kit, Queries: queries}
	for _, t := range batch {
		job.Programs = append(job.Programs, t.source)
	}
	input, err := json.Marshal(job)
	if err != nil {
		b.Fatal(err)
	}
	var complaint bytes.Buffer
	recorder := exec.CommandContext(b.Context(), b.recorder[0], b.recorder[1:]...)
	recorder.Stdin, recorder.Stderr = bytes.NewReader(input), &complaint
	output, err := recorder.Output()
	var commands [][]string
	if err = cmp.Or(err, json.Unmarshal(output, &commands)); err != nil {
		b.Fatalf("%s: %v\n%s", b.recorder[0], err, &complaint)
	}
	for i, t := range batch {
		for _, line := range t.sinks {
			if slices.ContainsFunc(commands[i], func(command string) bool {
				return strings.HasPrefix(command, fmt.Sprintf("echo %d ", line)) && strings.Contains(strings.ToLower(command), mark)
			}) {
				t.reached = append(t.reached, line)
			}
		}
	}
}

// analyse reports each sink as a finding, and notes those that are dismissed.
func (b bench) analyse(batch []*trial) {
	name := func(i int) string { return fmt.Sprintf("program%d%s", i, b.extension) }
	archive := txtar.Archive{Files: []txtar.File{{Name: "kit" + b.extension, Data: []byte(b.kit)}}}
	for i, t := range batch {
		archive.Files = append(archive.Files, txtar.File{Name: name(i), Data: []byte(t.source)})
	}
	project := open(b.T, string(txtar.Format(&archive)))
	for i, t := range batch {
		for _, line := range t.sinks {
			switch facts := project.Facts(b.Context(), reported(name(i), line, "CWE-78")); outcome(facts) {
			case "stopped", "no_path":
				t.dismissed = append(t.dismissed, line)
			case "blocked":
				b.Errorf("line %d is not judged: %s\n%s", line, facts.Blocked, t.source)
			}
		}
	}
}

// shrink simplifies a failing program for as long as it fails.
func (b bench) shrink(failing *trial) *trial {
	var shorter []*trial
	for _, d := range b.grammar.simplifications(failing.derivation) {
		if t := newTrial(d); len(t.source) < len(failing.source) {
			shorter = append(shorter, t)
		}
	}
	b.run(shorter)
	shorter = slices.DeleteFunc(shorter, func(t *trial) bool { return len(t.reached) == 0 })
	slices.SortStableFunc(shorter, func(x, y *trial) int { return len(x.source) - len(y.source) })
	for batch := range slices.Chunk(shorter, 8) {
		b.analyse(batch)
		if i := slices.IndexFunc(batch, func(t *trial) bool { return len(t.lost()) > 0 }); i >= 0 {
			return b.shrink(batch[i])
		}
	}
	return failing
}
