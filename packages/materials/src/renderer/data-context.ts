import type { DataBridge } from '@mortise/pages';
import { type Context, createContext } from 'react';

/** Where materials get their rows. Absent when the page's host has no tables. */
export const DataContext: Context<DataBridge | undefined> = createContext<DataBridge | undefined>(undefined);
