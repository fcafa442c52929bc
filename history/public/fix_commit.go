package public

import (
	"regexp"
	"strings"
)

var (
	commitHash = regexp.MustCompile(`^[0-9a-f]{7,40}$`)
	// The forms are those of GitHub, GitLab, Gitea and Bitbucket; of Gitiles; and of cgit and gitweb.
	commitLink = regexp.MustCompile(`(?i)https?://\S+?(?:/commits?/|/\+/|/commit/?\?(?:\S*?&)?id=|a=commit(?:diff)?;h=)([0-9a-f]{7,40})(?:$|[^\w-])`)
)

// commitsIn lists the commits that a text links to.
func commitsIn(text string) (commits []string) {
	for _, link := range commitLink.FindAllStringSubmatch(text, -1) {
		commits = append(commits, strings.ToLower(link[1]))
	}
	return commits
}
