/** Fetches WebAssembly, which is sent compressed by xz. */

import { XzReadableStream } from "xz-decompress";

export async function fetchModule(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`its library could not be fetched (status ${response.status})`);
  const bytes = await new Response(new XzReadableStream(response.body)).arrayBuffer();
  return WebAssembly.compile(bytes);
}
