vim.lsp.config('looplint', {
  cmd = { 'looplint', 'lsp' },
  filetypes = { 'javascript', 'javascriptreact', 'typescript', 'typescriptreact' },
  root_markers = { 'looplint.json', 'package.json', '.git' },
  -- Off by default on Linux. With it, looplint hears of changes to looplint.json and to closed files.
  capabilities = { workspace = { didChangeWatchedFiles = { dynamicRegistration = true } } },
})
vim.lsp.enable('looplint')
