declare const release: { version: string; files: Record<string, string> };
