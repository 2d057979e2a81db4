// What the loader in public/ uses of the bindings that the build generates for app/worker.

export default function init(): Promise<unknown>;

export class Importer {
  constructor(catalog: string);
  free(): void;
  run(request: string, files: Blob[][], reply: (json: string) => void): void;
}
