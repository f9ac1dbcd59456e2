package finding

import "strings"

// Quote shows a piece of the user's code in a message: on one line, in backticks, and cut to so many characters.
func Quote(text string, longest int) string {
	runes := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*longest)]), " "))
	if len(runes) > longest {
		runes = append(runes[:longest], '…')
	}
	return "`" + string(runes) + "`"
}
