# Signs of how a box reaches a model. A string that programs are searched for must be at least seven bytes long.

# A program that holds one of these can call a model.
endpoints:
  # Anthropic, and OpenAI with all that imitate it
  - /v1/messages
  - /v1/responses
  - /chat/completions
  # The same, as their Go libraries write them
  - v1/messages
  - chat/completions
  # Gemini and Vertex, over HTTP and gRPC
  - ":generateContent"
  - ":streamGenerateContent"
  - ":streamRawPredict"
  - Service/GenerateContent
  # Bedrock. boto3 keeps its paths in data files, so for Python the method calls are searched for.
  - /converse-stream
  - /invoke-with-response-stream
  - .converse_stream(
  - .converse(modelId
  - .invoke_model(
  - .invoke_model_with_response_stream(
# These are searched for and reported, but do not show that a program calls a model.
hints: [x-api-key, anthropic, api.openai.com]

# The first runtime that has a string in the program is chosen. Bun and Deno also contain Node's and Rust's strings.
runtimes:
  Bun: ["---- Bun! ----", /$bunfs/]
  Deno: [deno_core]
  Node: ["node:internal/"]
  Go: [runtime.goexit]
  Rust: [/rustc/]
  PyInstaller: [pyi-runtime-tmpdir]
  Nuitka: [NUITKA_ONEFILE]
  .NET: [DOTNET_ROOT]
  UPX: [UPX executable packer]
# Their strings are compressed or in another encoding, so a search that finds none proves nothing.
packedRuntimes: [PyInstaller, Nuitka, .NET, UPX]
mainCrates: [tokio, hyper, axum, tonic, reqwest, rustls, tungstenite, tokio-tungstenite, tokio-vsock, serde, sqlx]

modelHosts:
  [
    api.anthropic.com,
    api.openai.com,
    "*.openai.azure.com",
    generativelanguage.googleapis.com,
    "*aiplatform.googleapis.com",
    cloudcode-pa.googleapis.com,
    "bedrock-runtime.*",
    api.githubcopilot.com,
    api.mistral.ai,
    api.x.ai,
    api.groq.com,
    api.deepseek.com,
    api.together.xyz,
    api.cohere.com,
    openrouter.ai,
  ]
modelVariables:
  [
    ANTHROPIC_API_KEY,
    ANTHROPIC_AUTH_TOKEN,
    ANTHROPIC_BASE_URL,
    OPENAI_API_KEY,
    OPENAI_BASE_URL,
    OPENAI_API_BASE,
    GEMINI_API_KEY,
    GOOGLE_GEMINI_BASE_URL,
    AWS_BEARER_TOKEN_BEDROCK,
    ANTHROPIC_VERTEX_PROJECT_ID,
    OPENROUTER_API_KEY,
    LLM_API_KEY,
  ]
socketVariables: ["*INFERENCE*SOCK*"]
proxyVariables: [HTTPS_PROXY, https_proxy, HTTP_PROXY, http_proxy, ALL_PROXY, all_proxy, GLOBAL_AGENT_HTTPS_PROXY]
trustVariables:
  [
    NODE_EXTRA_CA_CERTS,
    SSL_CERT_FILE,
    SSL_CERT_DIR,
    CURL_CA_BUNDLE,
    REQUESTS_CA_BUNDLE,
    GIT_SSL_CAINFO,
    AWS_CA_BUNDLE,
    PIP_CERT,
  ]
# The standard CA bundles. A trust variable that names one of these does not add a certificate authority.
stockBundles:
  [
    /etc/ssl/certs/ca-certificates.crt,
    /etc/ssl/certs/ca-bundle.crt,
    /etc/ssl/cert.pem,
    /etc/ssl/ca-bundle.pem,
    /etc/pki/tls/certs/ca-bundle.crt,
    /etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem,
    /etc/ssl/certs,
    /etc/pki/tls/certs,
    /usr/lib/ssl/certs,
    /usr/lib/ssl/cert.pem,
    "*/certifi/cacert.pem",
    "*/ssl/cacert.pem",
    "/nix/*/ca-bundle.crt",
  ]
credentialVariables:
  [
    "*_API_KEY",
    "*_TOKEN",
    "*_SECRET",
    "*_SECRET_*",
    "*_PASSWORD",
    AWS_ACCESS_KEY_ID,
    "*_TOKEN_FILE*",
    "SBX_CRED_*",
    "AWS_BEARER_TOKEN_*",
  ]
