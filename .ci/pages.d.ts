// What the pages' scripts use, and tsc cannot see.

declare module "*/vendor/preact-htm.js" {
  export function html(strings: TemplateStringsArray, ...values: unknown[]): any;
  export function render(tree: unknown, parent: Element): void;
  export function useState(first?: any): [any, (next: any) => void];
  export function useReducer(next: (state: any) => any, first: any): [any, () => void];
  export function useRef(first?: any): { current: any };
  // Not useEffect, which waits for a frame: by then the page may have been tapped, or closed.
  export function useLayoutEffect(effect: () => void | (() => void), inputs?: unknown[]): void;
  export function createContext(otherwise: any): any;
  export function useContext(context: any): any;
  export function useErrorBoundary(onError?: (error: unknown) => void): [unknown, () => void];
}

// Of an audio worklet. Their own types clash with those of a page.
declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;
