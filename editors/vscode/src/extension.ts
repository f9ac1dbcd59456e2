import * as vscode from 'vscode';
import { Executable, ExecuteCommandRequest, LanguageClient } from 'vscode-languageclient/node';
import { findBinary } from './binary';
import { showExplanation } from './panel';

const languages = ['javascript', 'javascriptreact', 'typescript', 'typescriptreact'];
const explainOrder = 'looplint.explainOrder';

let log: vscode.LogOutputChannel;
let client: LanguageClient | undefined;
// Restarts queue behind each other, so that two servers never run at once.
let ready = Promise.resolve();

export function activate(context: vscode.ExtensionContext): Promise<void> {
  log = vscode.window.createOutputChannel('looplint', { log: true });
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand('looplint.restart', restart),
    vscode.commands.registerTextEditorCommand('looplint.showOrder', (editor) => void showOrder(editor.document.uri)),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('looplint.path')) void restart();
    }),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return ready.then(stop);
}

function restart(): Promise<void> {
  ready = ready.then(stop).then(start).catch(reportStartFailure);
  return ready;
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.dispose().catch((error) => log.warn(error));
}

async function start(): Promise<void> {
  const binary = await findBinary();
  log.info(`Starting ${binary}`);
  client = new LanguageClient('looplint', 'looplint', serverCommand(binary), {
    documentSelector: ['file', 'untitled'].flatMap((scheme) => languages.map((language) => ({ scheme, language }))),
    outputChannel: log,
    initializationOptions: () => vscode.workspace.getConfiguration('looplint'),
    synchronize: { configurationSection: 'looplint' },
    middleware: {
      executeCommand: (command, args, next) =>
        command === explainOrder ? showOrder(vscode.Uri.parse(args[0])) : next(command, args),
    },
  });
  await client.start();
}

function serverCommand(binary: string): Executable {
  // npm installs a batch file on Windows, which only a shell can start.
  if (/\.(cmd|bat)$/i.test(binary)) return { command: `"${binary}"`, args: ['lsp'], options: { shell: true } };
  return { command: binary, args: ['lsp'] };
}

function reportStartFailure(error: unknown): void {
  void showError(error, 'Open Settings', 'Try Again').then((choice) => {
    if (choice === 'Open Settings') void vscode.commands.executeCommand('workbench.action.openSettings', 'looplint.path');
    if (choice === 'Try Again') void restart();
  });
}

async function showOrder(file: vscode.Uri): Promise<void> {
  await (client ? ready : restart());
  const server = client;
  if (!server) return;
  const progress = { location: vscode.ProgressLocation.Notification, title: 'looplint: exploring orders', cancellable: true };
  await vscode.window.withProgress(progress, async (_progress, cancellation) => {
    const request = { command: explainOrder, arguments: [file.toString(), 'html'] };
    try {
      const { content } = await server.sendRequest(ExecuteCommandRequest.type, request, cancellation);
      showExplanation(file, content);
    } catch (error) {
      if (!cancellation.isCancellationRequested) void showError(error);
    }
  });
}

function showError(error: unknown, ...choices: string[]): Thenable<string | undefined> {
  const message = error instanceof Error ? error.message : String(error);
  // Notifications turn [text](target) into a link, which can run a command, and messages quote users' code.
  return vscode.window.showErrorMessage(message.replaceAll('](', '] ('), ...choices);
}
