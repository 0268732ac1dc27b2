// An MCP server, on the official SDK, that books sample meeting rooms. Bookings last until it stops.
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

const rooms = [
  { name: 'Ash', seats: 4, equipment: 'Screen' },
  { name: 'Elm', seats: 8, equipment: 'Screen and whiteboard' },
  { name: 'Oak', seats: 16, equipment: 'Projector and video calls' },
];
const bookings = new Set();

const hour = z.int().min(8).max(18).describe('When the meeting starts today');

/** @param {Record<string, unknown>} data */
const result = (data) => ({ content: [], structuredContent: data });

function createServer() {
  const server = new McpServer({ name: 'rooms', version: '1.0.0' });
  server.registerTool(
    'find_rooms',
    {
      title: 'Find free rooms',
      description: 'Shows the user the rooms that are free for an hour, with a button to book each.',
      inputSchema: z.object({ hour, people: z.int().min(1) }),
      annotations: { readOnlyHint: true },
    },
    ({ hour, people }) =>
      result({ hour, rooms: rooms.filter(({ name, seats }) => seats >= people && !bookings.has(`${name} ${hour}`)) }),
  );
  server.registerTool(
    'book_room',
    {
      title: 'Book a room',
      description: 'Books a room for an hour.',
      inputSchema: z.object({ hour, room: z.enum(rooms.map(({ name }) => name)) }),
    },
    ({ hour, room }) => {
      if (bookings.has(`${room} ${hour}`)) throw new Error(`${room} is taken at ${hour}:00.`);
      bookings.add(`${room} ${hour}`);
      return result({ room, hour });
    },
  );
  return server;
}

export const roomsServer = createMcpHandler(createServer);
