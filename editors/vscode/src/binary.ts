import * as path from 'node:path';
import * as vscode from 'vscode';
import which from 'which';

/** Finds the binary in the setting, a trusted workspace's node_modules or PATH, or throws an error for the user. */
export async function findBinary(): Promise<string> {
  // A repository can ship any program under this name, so an untrusted one is not searched.
  const folders = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  const roots = folders.map((folder) => folder.uri.fsPath);

  const setting = vscode.workspace.getConfiguration('looplint').get<string>('path');
  if (setting) {
    const isRelative = !path.isAbsolute(setting) && path.basename(setting) !== setting;
    const found = await firstProgram(isRelative ? roots.map((root) => path.join(root, setting)) : [setting]);
    if (found) return found;
    throw new Error('looplint cannot start: the looplint.path setting does not name a program that can be run.');
  }

  const installed = roots.map((root) => path.join(root, 'node_modules', '.bin', 'looplint'));
  const found = await firstProgram([...installed, 'looplint']);
  if (found) return found;
  const where = vscode.workspace.isTrusted
    ? "in the workspace's node_modules or on PATH"
    : 'on PATH, and the node_modules of an untrusted workspace is not searched';
  throw new Error(`looplint was not found ${where}. Install it, or set looplint.path.`);
}

async function firstProgram(candidates: string[]): Promise<string | undefined> {
  for (const candidate of candidates) {
    const found = await which(candidate, { nothrow: true });
    if (found) return found;
  }
  return undefined;
}
