packages:
  - packages/*

onlyBuiltDependencies:
  - better-sqlite3@12.11.1
  - esbuild

# Tests, examples and benchmarks import the packages from the root. The links are here, and not in package.json, because
# npm reads that file when it installs from git, and refuses "workspace:".
packageExtensions:
  fredica:
    dependencies:
      "@fredica/cli": workspace:^
      "@fredica/core": workspace:^
      "@fredica/executors-llm": workspace:^
      "@fredica/executors-media": workspace:^
      "@fredica/file-roots": workspace:^
      "@fredica/http": workspace:^
      "@fredica/network": workspace:^
      "@fredica/port-graph": workspace:^
      "@fredica/queue-bullmq": workspace:^
      "@fredica/react-flow-kit": workspace:^
      "@fredica/store-memory": workspace:^
      "@fredica/store-postgres": workspace:^
      "@fredica/store-sqlite": workspace:^
      "@fredica/studio": workspace:^
      "@fredica/testing": workspace:^
      "@fredica/transcriber-whisper": workspace:^
      "@fredica/workflows": workspace:^
