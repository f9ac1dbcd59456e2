-- Run in Neovim on a file with a fixable error: prints the error, applies its fix and saves.
local function await(what, done)
  assert(vim.wait(120000, done), 'timed out waiting for ' .. what)
end

local function first()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })[1]
end

local ok, failure = pcall(function()
  await('a verdict', function()
    return first() and first().user_data.lsp.data
  end)
  local found = first()
  io.stdout:write(('%s %d:%d\n'):format(found.code, found.lnum, found.col))

  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.kind == 'quickfix' and not vim.startswith(action.title, 'Suppress')
    end,
  })
  await('the finding to go', function()
    return not first()
  end)
  vim.cmd('silent write')
end)
if not ok then
  io.stderr:write(failure, '\n')
end
vim.cmd(ok and 'quitall' or 'cquit')
