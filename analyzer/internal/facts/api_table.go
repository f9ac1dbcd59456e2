package facts

import "strings"

// Teaching looplint an API is adding a row here.

var aliases = map[string]string{
	"global": "globalThis", "window": "globalThis",
	"setTimeout": "timers.setTimeout", "setInterval": "timers.setInterval", "setImmediate": "timers.setImmediate",
	"clearTimeout": "timers.clearTimeout", "clearInterval": "timers.clearInterval", "clearImmediate": "timers.clearImmediate",
	"timers.setTimeout+promise": "timers.promises.setTimeout", "timers.setImmediate+promise": "timers.promises.setImmediate",
	"timers/promises": "timers.promises", "fs/promises": "fs.promises", "dns/promises": "dns.promises",
	"stream/promises": "stream.promises", "readline/promises": "readline", "readline.promises": "readline",
	"graceful-fs": "fs", "fs-extra": "fs", "fs-extra/esm": "fs",
	"https": "http", "tls": "net", "node-fetch": "fetch", "undici.fetch": "fetch",
	"perf_hooks.performance": "performance", "buffer.Buffer": "Buffer", "cross-spawn": "child_process.spawn",
	"events.EventEmitter": "events", "eventemitter3": "events", "eventemitter3.EventEmitter": "events",
	"ws.Server": "ws.WebSocketServer", "ws.WebSocket": "ws", "WebSocket": "ws", "socket.io.Server": "socket.io",
	"fastify.fastify": "fastify", "hapi": "@hapi/hapi", "koa-router": "@koa/router", "@koa/router.Router": "@koa/router",
	"Response.req":                    "Request",
	"Promise.withResolvers().resolve": "Promise.<resolve>", "Promise.withResolvers().reject": "Promise.<reject>",
}

const (
	fastifyHooks       = "onRequest preParsing preValidation preHandler preSerialization onSend onResponse"
	passportStrategies = "passport-local passport-jwt passport-http passport-http-bearer passport-oauth2 passport-google-oauth20 passport-github2"
)

var (
	routeOptions = strings.Fields("handler options/handler config/handler " + fastifyHooks)
	resolvers    = []string{"resolvers/*/*", "resolvers/*/*/resolve", "context"}
	h3Handler    = API{Queue: Listener, Context: Request, Takes: FirstArg, Options: []string{"handler", "onRequest"}}
	httpParams   = []string{"Request", "Response"}
	routeVerbs   = strings.Join(verbs, " ")
)

var languageAPIs = []row{
	{"Promise", itself, API{Role: Executor, Takes: FirstArg, Params: []string{"Promise.<resolve>", "Promise.<reject>"}}},
	{"Promise", "<resolve> <reject>", API{Role: Settle}},
	{"Promise", "resolve", API{Role: Pure, Queue: Microtask, Promise: true, Returns: itsArgument}},
	{"Promise", "reject", API{Role: Pure, Queue: Microtask, Promise: true}},
	{"Promise", "all allSettled race any", API{Role: Combine}},
	{"*", "then catch finally", API{Role: Then, Queue: Microtask, Takes: EveryArg}},
	{"queueMicrotask", itself, API{Queue: Microtask, Takes: FirstArg}},
	{"fetch", itself, API{Queue: IO, Promise: true}},
	{"fetch()", "json text arrayBuffer blob", API{Queue: IO, Promise: true}},
	{"Atomics", "wait", API{Blocks: true, Instead: "an awaited timer or `Atomics.waitAsync`"}},
	{"AbortSignal", "timeout", API{Queue: Timer}},
	{"Date performance", "now", API{Role: Clock}},
	{"Date", itself, API{Role: Clock}},
	{"Object", "assign freeze seal", API{Returns: itsArgument}},
	{"Object", "keys values entries fromEntries hasOwn", API{Role: Pure}},
	{"Math", "abs ceil cos exp floor imul log max min pow round sign sin sqrt tan trunc", API{Role: Pure}},
	{"Math", "random", API{}},
	{"JSON", "parse stringify", API{Role: Pure}},
	{"Number String Boolean BigInt parseInt parseFloat Error TypeError RangeError Map Set", itself, API{Role: Pure}},
	{"Number", "isNaN isFinite isInteger", API{Role: Pure}},
	{"Array", "isArray", API{Role: Pure}},
	{"Array", "from", API{Role: Iterate, Takes: SecondArg}},
	{"console", "log info warn error debug table dir", API{Role: Output}},

	{"*", "forEach map flatMap filter find findIndex some every reduce", API{Role: Iterate, Takes: FirstArg}},
	{"*", "includes indexOf slice join split trim concat at startsWith endsWith toString toFixed getTime valueOf keys values entries toLowerCase toUpperCase", API{Role: Pure}},
	{"*", "get has", API{Role: Pure, Collection: true}},
	{"*", "push unshift", API{Collection: true, Change: Append}},
	{"*", "set add", API{Collection: true, Change: Insert}},
	{"*", "shift pop splice delete clear", API{Collection: true, Change: Drain}},
}

const (
	fileReads  = "readFile readdir stat lstat access exists realpath readlink opendir statfs glob"
	fileWrites = "writeFile appendFile unlink rm rmdir mkdir truncate"
	fileStamps = "chmod chown utimes"
	fileOthers = "open close read write readv writev fstat fsync fdatasync ftruncate mkdtemp link symlink"
	compressed = "gzip gunzip deflate inflate deflateRaw inflateRaw unzip brotliCompress brotliDecompress zstdCompress zstdDecompress"
	derived    = "pbkdf2 scrypt hkdf argon2 generateKeyPair generatePrime checkPrime"
)

func syncForms(names string) string { return strings.ReplaceAll(names, " ", "Sync ") + "Sync" }

var nodeAPIs = []row{
	{"process", "nextTick", API{Queue: Tick, Takes: FirstArg, Forwards: 1}},
	{"timers", "setTimeout", API{Queue: Timer, Takes: FirstArg, Forwards: 2}},
	{"timers", "setInterval", API{Queue: Timer, Context: Interval, Takes: FirstArg, Forwards: 2}},
	{"timers", "setImmediate", API{Queue: Immediate, Takes: FirstArg, Forwards: 1}},
	{"timers", "clearTimeout clearInterval clearImmediate", API{}},
	{"timers.promises", "setTimeout setInterval scheduler.wait", API{Queue: Timer, Promise: true}},
	{"timers.promises", "setImmediate scheduler.yield", API{Queue: Immediate, Promise: true}},
	{"process", "hrtime hrtime.bigint uptime", API{Role: Clock}},
	{"process", "exit kill", API{}},
	{"process.stdout process.stderr", "write", API{Role: Output}},
	{"util", "promisify", API{}},
	{"async_hooks.AsyncResource async_hooks.AsyncLocalStorage", "bind", API{Returns: itsArgument}},
	{"util", "inspect format", API{Role: Pure}},
	{"path", "join resolve basename dirname extname", API{Role: Pure}},

	{"events", itself, API{Returns: "EventEmitter"}},
	{"events", "once", API{Role: AwaitEvent, Queue: Listener, Promise: true}},
	{"events", "on", API{}}, // it gives an iterator, and is no method of an emitter
	{"*", "on addListener prependListener", API{Role: Subscribe, Queue: Listener, Takes: SecondArg, Returns: itsReceiver}},
	{"*", "once prependOnceListener", API{Role: SubscribeOnce, Queue: Listener, Takes: SecondArg, Returns: itsReceiver}},
	{"*", "off removeListener removeAllListeners", API{Role: Unsubscribe, Returns: itsReceiver}},
	{"*", "emit", API{Role: Emit, Forwards: 1}},
	{"*", "listenerCount", API{Role: Pure}},
	{"*", "setEncoding setMaxListeners setNoDelay resume pause ref unref", API{Returns: itsReceiver}},
	{"*", "pipe", API{Returns: itsArgument}},
	{"stream", "pipeline finished", API{Queue: IO, Takes: LastArg}},
	{"stream.promises", "pipeline finished", API{Queue: IO, Promise: true}},
	{"readline", "createInterface", API{Returns: "readline.Interface"}},
	{"readline.Interface", "question", API{Queue: Listener, Takes: LastArg}},

	{"fs", fileReads, API{Queue: IO, Takes: LastArg, File: ReadsFile}},
	{"fs", fileWrites, API{Queue: IO, Takes: LastArg, File: WritesFile}},
	{"fs", fileStamps, API{Queue: IO, Takes: LastArg, File: NeedsFile}},
	{"fs", fileOthers, API{Queue: IO, Takes: LastArg}},
	{"fs.promises", fileReads, API{Queue: IO, Promise: true, File: ReadsFile}},
	{"fs.promises", fileWrites, API{Queue: IO, Promise: true, File: WritesFile}},
	{"fs.promises", fileStamps, API{Queue: IO, Promise: true, File: NeedsFile}},
	{"fs.promises", fileOthers, API{Queue: IO, Promise: true}},
	{"fs", "rename", API{Queue: IO, Takes: LastArg, File: WritesFile, Creates: true}},
	{"fs", "copyFile cp", API{Queue: IO, Takes: LastArg, File: ReadsFile, Creates: true}},
	{"fs.promises", "rename", API{Queue: IO, Promise: true, File: WritesFile, Creates: true}},
	{"fs.promises", "copyFile cp", API{Queue: IO, Promise: true, File: ReadsFile, Creates: true}},
	{"fs.promises.open()", "read write readFile writeFile appendFile stat sync close", API{Queue: IO, Promise: true}},
	{"fs", syncForms(fileReads), API{Blocks: true, Instead: "`fs.promises`", File: ReadsFile}},
	{"fs", syncForms(fileWrites), API{Blocks: true, Instead: "`fs.promises`", File: WritesFile}},
	{"fs", syncForms(fileStamps), API{Blocks: true, Instead: "`fs.promises`", File: NeedsFile}},
	{"fs", syncForms(fileOthers), API{Blocks: true, Instead: "`fs.promises`"}},
	{"fs", "renameSync", API{Blocks: true, Instead: "`fs.promises`", File: WritesFile, Creates: true}},
	{"fs", "copyFileSync cpSync", API{Blocks: true, Instead: "`fs.promises`", File: ReadsFile, Creates: true}},
	{"fs", "createReadStream", API{Returns: "ReadStream", File: ReadsFile}},
	{"fs", "createWriteStream", API{Returns: "WriteStream", File: WritesFile}},
	{"fs.promises.open()", "createWriteStream", API{Returns: "WriteStream"}},
	{"WriteStream", "write end close", API{Queue: IO, Takes: LastArg}},

	{"child_process", "spawn fork", API{Role: Spawn, Returns: "ChildProcess"}},
	{"child_process", "exec execFile", API{Role: Spawn, Queue: IO, Takes: LastArg, Returns: "ChildProcess"}},
	{"child_process", "execSync execFileSync spawnSync", API{Blocks: true, Instead: "`execFile` or `spawn`"}},
	{"ChildProcess", "send", API{}},
	{"worker_threads", "Worker", API{Returns: "Worker"}},
	{"crypto", derived + " randomBytes", API{Queue: IO, Takes: LastArg}},
	{"crypto", syncForms(derived), API{Blocks: true, Instead: "the form that takes a callback"}},
	{"zlib", compressed, API{Queue: IO, Takes: LastArg}},
	{"zlib", syncForms(compressed), API{Blocks: true, Instead: "the form that takes a callback"}},
	{"dns", "lookup resolve resolve4 resolve6 resolveMx resolveTxt resolveSrv reverse", API{Queue: IO, Takes: LastArg}},
	{"dns.promises", "lookup resolve resolve4 resolve6 resolveMx resolveTxt resolveSrv reverse", API{Queue: IO, Promise: true}},

	{"http http2", "createServer createSecureServer Server", API{Queue: Listener, Context: Request, Takes: LastArg, Params: httpParams, Returns: "Server"}},
	{"net", "createServer Server", API{Queue: Listener, Context: Connection, Takes: LastArg, Params: []string{"Socket"}, Returns: "Server"}},
	{"dgram", "createSocket", API{Queue: Listener, Context: Message, Takes: SecondArg}},
	{"Server", "listen close", API{Queue: IO, Takes: LastArg, Returns: itsReceiver}},
	{"http", "get request", API{Queue: IO, Takes: LastArg, Params: []string{"ClientResponse"}, Returns: "ClientRequest"}},
	{"net", "connect createConnection", API{Queue: IO, Takes: LastArg, Returns: "ClientSocket"}},
}

var frameworkAPIs = []row{
	{"express express.Router connect polka restify.createServer", itself, API{Returns: "App"}},
	{"App", routeVerbs + " use param", API{Queue: Listener, Context: Request, Takes: EveryArg, Params: httpParams, Returns: itsReceiver}},
	{"App", "route", API{Returns: itsReceiver}},
	{"App Koa", "listen", API{Queue: IO, Takes: LastArg, Returns: "Server"}},
	{"koa @koa/router", itself, API{Returns: "Koa"}},
	{"hono.Hono @hono/zod-openapi.OpenAPIHono", itself, API{Returns: "Hono"}},
	{"Hono", "on openapi onError notFound", API{Queue: Listener, Context: Request, Takes: EveryArg, Params: []string{"Koa.Context"}, Returns: itsReceiver}},
	{"hono/factory", "createMiddleware", API{Queue: Listener, Context: Request, Takes: FirstArg, Params: []string{"Koa.Context"}}},
	{"Koa Hono", routeVerbs + " use", API{Queue: Listener, Context: Request, Takes: EveryArg, Params: []string{"Koa.Context"}, Returns: itsReceiver}},
	{"Koa Hono", "prefix basePath", API{Returns: itsReceiver}},
	{"Hono", "route", API{Returns: itsReceiver}},
	{"fastify", itself, API{Returns: "Fastify"}},
	{"Fastify", routeVerbs + " route setErrorHandler setNotFoundHandler", API{Queue: Listener, Context: Request, Takes: EveryArg, Options: routeOptions, Returns: itsReceiver}},
	{"Fastify", "addHook", API{Role: Subscribe, Queue: Listener, Takes: SecondArg, Returns: itsReceiver}},
	{"Fastify", "register", API{Queue: Microtask, Takes: FirstArg, Params: []string{"Fastify"}, Returns: itsReceiver}},
	{"Fastify", "withTypeProvider", API{Returns: itsReceiver}},
	{"fastify-plugin", itself, API{Queue: Microtask, Takes: FirstArg, Params: []string{"Fastify"}, Returns: itsArgument}},
	{"express-async-handler", itself, API{Returns: itsArgument}},
	{"@hapi/hapi", "server Server", API{Returns: "Hapi"}},
	{"Hapi", "route", API{Queue: Listener, Context: Request, Options: routeOptions}},
	{"Hapi", "ext", API{Role: Subscribe, Queue: Listener, Takes: SecondArg}},
	{"h3 #imports", "defineEventHandler eventHandler", h3Handler},
	{"defineEventHandler eventHandler", itself, h3Handler}, // Nuxt imports these unasked
	{"@trpc/server.initTRPC", "context meta", API{Returns: itsReceiver}},
	{"@trpc/server.initTRPC", "create", API{Returns: "TRPC"}},
	{"TRPC", "middleware", API{Queue: Listener, Context: Request, Takes: FirstArg}},
	{"TRPC.procedure", "input output meta concat", API{Returns: itsReceiver}},
	{"TRPC.procedure", "use query mutation subscription", API{Queue: Listener, Context: Request, Takes: FirstArg, Returns: itsReceiver}},
	{"@apollo/server apollo-server apollo-server-express apollo-server-koa apollo-server-fastify", "ApolloServer", API{Queue: Listener, Context: Request, Options: resolvers}},
	{"@apollo/server/standalone.startStandaloneServer @apollo/server/express4.expressMiddleware @apollo/subgraph.buildSubgraphSchema @graphql-tools/schema.makeExecutableSchema",
		itself, API{Queue: Listener, Context: Request, Options: resolvers}},
	{"graphql-yoga", "createSchema createYoga", API{Queue: Listener, Context: Request, Options: resolvers}},
	{"graphql", "GraphQLObjectType", API{Queue: Listener, Context: Request, Options: []string{"fields/*/resolve"}}},
	{"@graphql-tools/merge", "mergeResolvers", API{Returns: itsArgument}},
	{"@grpc/grpc-js.Server() grpc.Server()", "addService", API{Queue: Listener, Context: Request, Options: []string{"*"}}},
	{passportStrategies, itself + " Strategy BasicStrategy", API{Queue: Listener, Context: Request, Takes: LastArg}},
	{"passport", "serializeUser deserializeUser", API{Queue: Listener, Context: Request, Takes: FirstArg}},
	{"multer", itself + " diskStorage", API{Queue: Listener, Context: Request, Options: []string{"fileFilter", "destination", "filename"}}},
	{"ws", "WebSocketServer", API{Returns: "WebSocketServer"}},
	{"ws", itself, API{Returns: "ClientWebSocket"}},
	{"socket.io", itself, API{Returns: "SocketIO"}},
	{"SocketIO", "of", API{Returns: itsReceiver}},
	{"SocketIO", "use", API{Queue: Listener, Context: Connection, Takes: FirstArg, Params: []string{"SocketIO.Socket"}}},
	{"SocketIO.Socket", "on", API{Role: Subscribe, Queue: Listener, Context: Message, Takes: SecondArg, Returns: itsReceiver}},
	{"SocketIO SocketIO.Socket socket.io-client() socket.io-client.io()", "emit", API{}}, // sends to the peer

	// Decorators.
	{"@nestjs/common", "Get Post Put Patch Delete Head Options All Sse", API{Queue: Listener, Context: Request}},
	{"@nestjs/graphql", "Query Mutation ResolveField", API{Queue: Listener, Context: Request}},
	{"@nestjs/microservices @nestjs/websockets", "MessagePattern EventPattern SubscribeMessage", API{Queue: Listener, Context: Message}},
	{"@nestjs/schedule", "Interval Cron", API{Queue: Timer, Context: Interval}},
}

var eventRows = []eventRow{
	{"process", "exit", event{Context: Exit}},
	{"process", "SIGTERM SIGINT SIGHUP SIGQUIT SIGUSR1 SIGUSR2 SIGBREAK beforeExit disconnect uncaughtException unhandledRejection", event{Context: Shutdown}},
	{"worker_threads.parentPort", "message", event{Context: Worker}},
	{"*", "message", event{Context: Message}},
	{"*", "request", event{Context: Request}},
	{"*", "connection", event{Context: Connection}},
	{"Server", "request checkContinue", event{Context: Request, Params: httpParams}},
	{"Server", "upgrade connect", event{Context: Connection, Params: []string{"Request", "Socket"}}},
	{"Server", "stream", event{Context: Request}},
	{"Server", "connection secureConnection", event{Context: Connection, Params: []string{"Socket"}}},
	{"WebSocketServer", "connection", event{Context: Connection, Params: []string{"WebSocket", "Request"}}},
	{"SocketIO", "connection connect", event{Context: Connection, Params: []string{"SocketIO.Socket"}}},
	{"Fastify", fastifyHooks, event{Context: Request}},
	{"Hapi", "onRequest onPreAuth onPostAuth onPreHandler onPostHandler onPreResponse", event{Context: Request}},
	{"Socket ClientSocket", "data", event{Context: Message}},

	{"Server", "listening error", event{Fires: AfterListen}},
	{"Server", "close", event{Fires: AfterClose}},
	{"WebSocketServer", "listening", event{Fires: ByItself}},
	{"WebSocket ClientWebSocket SocketIO.Socket", "message", event{Context: Message, Fires: ByItself}},
	{"WebSocket ClientWebSocket", "open close", event{Fires: ByItself}},
	{"SocketIO.Socket", "disconnect", event{Fires: ByItself}},
	{"ChildProcess", "spawn exit close error", event{Fires: ByItself}},
	{"Worker", "online exit error", event{Fires: ByItself}},
	{"ClientSocket", "connect ready secureConnect error close", event{Fires: ByItself}},
	{"Socket Response", "close", event{Fires: ByItself}},
	{"ClientRequest", "response", event{Fires: ByItself, Params: []string{"ClientResponse"}}},
	{"ClientRequest", "error", event{Fires: ByItself}},
	{"AbortSignal.timeout()", "abort", event{Fires: ByItself}},
	{"readline.Interface", "line close", event{Fires: ByItself}},
	{"ReadStream WriteStream", "open ready error", event{Fires: ByItself}},
	{"WriteStream", "finish close", event{Fires: AfterEnd}},
	{"ReadStream Request ClientResponse ChildProcess.stdout ChildProcess.stderr", "end close", event{Fires: WhenFlowing}},
}

// ioStreams get their data only when the event loop runs.
var ioStreams = strings.Fields("ReadStream process.stdin Socket ClientSocket Request ClientResponse ChildProcess.stdout ChildProcess.stderr")

// nodeEmitters are the emitters that Node makes, none of which is a promise.
var nodeEmitters = strings.Fields("ReadStream WriteStream readline.Interface ChildProcess Worker Server ClientRequest ClientSocket")
