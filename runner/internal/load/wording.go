package load

func reword(message string, _ frame) string { return message }
