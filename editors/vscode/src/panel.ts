import * as path from 'node:path';
import * as vscode from 'vscode';

let panel: vscode.WebviewPanel | undefined;

/** Shows the server's HTML explanation of a file beside the editor. There is one panel for all files. */
export function showExplanation(file: vscode.Uri, html: string): void {
  if (!panel) {
    // The page is self-contained: it may run its own script, but read no file and run no command.
    const options = { enableScripts: true, enableForms: false, localResourceRoots: [], retainContextWhenHidden: true };
    panel = vscode.window.createWebviewPanel('looplint.order', '', vscode.ViewColumn.Beside, options);
    panel.onDidDispose(() => (panel = undefined));
  }
  panel.title = `Order of ${path.posix.basename(file.path)}`;
  panel.webview.html = html;
  panel.reveal();
}
