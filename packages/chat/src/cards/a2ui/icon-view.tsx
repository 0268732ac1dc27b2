import type { NodeOf } from '@mortise/agent/cards';
import * as lucide from 'lucide-react';
import type { ReactNode } from 'react';

type IconName = NodeOf<'Icon'>['name'];

const ICONS = new Map<string, lucide.LucideIcon>(
  Object.entries({
    accountCircle: lucide.CircleUser,
    add: lucide.Plus,
    arrowBack: lucide.ArrowLeft,
    arrowForward: lucide.ArrowRight,
    attachFile: lucide.Paperclip,
    calendarToday: lucide.Calendar,
    call: lucide.PhoneCall,
    camera: lucide.Camera,
    check: lucide.Check,
    close: lucide.X,
    delete: lucide.Trash2,
    download: lucide.Download,
    edit: lucide.Pencil,
    event: lucide.CalendarDays,
    error: lucide.CircleAlert,
    fastForward: lucide.FastForward,
    favorite: lucide.Heart,
    favoriteOff: lucide.HeartOff,
    folder: lucide.Folder,
    help: lucide.CircleQuestionMark,
    home: lucide.House,
    info: lucide.Info,
    locationOn: lucide.MapPin,
    lock: lucide.Lock,
    lockOpen: lucide.LockOpen,
    mail: lucide.Mail,
    menu: lucide.Menu,
    moreVert: lucide.EllipsisVertical,
    moreHoriz: lucide.Ellipsis,
    notificationsOff: lucide.BellOff,
    notifications: lucide.Bell,
    pause: lucide.Pause,
    payment: lucide.CreditCard,
    person: lucide.User,
    phone: lucide.Phone,
    photo: lucide.Image,
    play: lucide.Play,
    print: lucide.Printer,
    refresh: lucide.RefreshCw,
    rewind: lucide.Rewind,
    search: lucide.Search,
    send: lucide.Send,
    settings: lucide.Settings,
    share: lucide.Share2,
    shoppingCart: lucide.ShoppingCart,
    skipNext: lucide.SkipForward,
    skipPrevious: lucide.SkipBack,
    star: lucide.Star,
    starHalf: lucide.StarHalf,
    starOff: lucide.StarOff,
    stop: lucide.Square,
    upload: lucide.Upload,
    visibility: lucide.Eye,
    visibilityOff: lucide.EyeOff,
    volumeDown: lucide.Volume1,
    volumeMute: lucide.Volume,
    volumeOff: lucide.VolumeX,
    volumeUp: lucide.Volume2,
    warning: lucide.TriangleAlert,
    // Not in the catalog, but in the data of its own examples.
    arrowUpward: lucide.ArrowUp,
    directionsRun: lucide.Footprints,
    priorityHigh: lucide.CircleAlert,
    trendingUp: lucide.TrendingUp,
  }),
);

/** Names in the data are often Material's, in snake case. One that is not in the catalog is drawn as a dot. */
export function IconView({ name }: { name: IconName }): ReactNode {
  if (typeof name !== 'string') {
    return (
      <svg viewBox="0 0 24 24" fill="currentColor" aria-hidden="true">
        <path d={name.svgPath} />
      </svg>
    );
  }
  const Icon = ICONS.get(name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())) ?? lucide.Dot;
  return <Icon />;
}

/** What to call a button that shows only this icon. */
export function iconWords(name: IconName): string {
  return typeof name === 'string' ? name.replace(/_|(?=[A-Z])/g, ' ').toLowerCase() : '';
}
