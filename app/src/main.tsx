import { render } from 'preact';
import { connect } from './campaign/connection';
import { App } from './shell/App';
import './style/main.css';

connect();
render(<App />, document.getElementById('app')!);
