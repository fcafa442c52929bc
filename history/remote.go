package history

import "slices"

// Remotes lists the addresses that the repository fetches from: "upstream" first, as a
// fork's "origin" is not the project, then "origin", then the rest. They may hold credentials.
func (r *Repository) Remotes() []string {
	remotes := readSettings(r.common).Section("remote")
	names := []string{"upstream", "origin"}
	for _, remote := range remotes.Subsections {
		if !slices.Contains(names, remote.Name) {
			names = append(names, remote.Name)
		}
	}
	var addresses []string
	for _, name := range names {
		for _, remote := range remotes.Subsections {
			if all := remote.OptionAll("url"); remote.Name == name && len(all) > 0 {
				addresses = append(addresses, all[0])
			}
		}
	}
	return addresses
}
